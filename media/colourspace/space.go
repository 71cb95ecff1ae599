package colourspace

// Space is how a picture's numbers become light.
type Space struct {
	Matrix    Matrix   `json:"matrix"`
	FullRange bool     `json:"full_range,omitempty"`
	Transfer  Transfer `json:"transfer"`
	Gamut     Gamut    `json:"gamut"`
	// Photo means that the curve is the one that a colour profile gives the gamut, and not that of video.
	Photo bool `json:"photo,omitempty"`
}

// Rec709 is the space of ordinary video. Colours are named in it, and grades, LUTs, keys and blends are defined in it.
var Rec709 = Space{Matrix: BT709, Transfer: SDR, Gamut: Gamut709}

// Matrix relates YUV to RGB. The names are those of ffmpeg's scale filter.
type Matrix string

const (
	BT601  Matrix = "bt601"
	BT709  Matrix = "bt709"
	BT2020 Matrix = "bt2020"
	// NoMatrix is that of a file which holds RGB. No frame has it.
	NoMatrix Matrix = "rgb"
)

// Transfer relates signal to brightness.
type Transfer string

const (
	SDR Transfer = "sdr"
	PQ  Transfer = "pq"
	HLG Transfer = "hlg"
)

// Gamut is a set of primaries. Those of standard definition are close enough to BT.709 to count as it.
type Gamut string

const (
	Gamut709   Gamut = "bt709"
	GamutP3    Gamut = "p3"
	Gamut2020  Gamut = "bt2020"
	GamutAdobe Gamut = "adobe_rgb"
)

// HDR reports whether the space goes brighter than white.
func (s Space) HDR() bool { return s.Transfer == PQ || s.Transfer == HLG }

// LumaWeights returns how much red, green and blue each give to luma.
func (m Matrix) LumaWeights() Colour {
	switch m {
	case BT601:
		return Colour{R: 0.299, G: 0.587, B: 0.114}
	case BT2020:
		return Colour{R: 0.2627, G: 0.6780, B: 0.0593}
	}
	return Colour{R: redWeight, G: greenWeight, B: blueWeight}
}

// toBT709 converts linear light between primaries, all with a D65 white.
var toBT709 = map[Gamut]Matrix3{
	Gamut709:   {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
	GamutP3:    {{1.2249, -0.2249, 0}, {-0.0421, 1.0421, 0}, {-0.0196, -0.0786, 1.0982}},
	GamutAdobe: {{1.3984, -0.3984, 0}, {0, 1, 0}, {0, -0.0429, 1.0429}},
	Gamut2020:  {{1.6605, -0.5876, -0.0729}, {-0.1246, 1.1329, -0.0083}, {-0.0182, -0.1006, 1.1188}},
}

// FromBT709 takes linear light from BT.709's primaries to the gamut's.
func (g Gamut) FromBT709() Matrix3 { return toBT709[g].Inverse() }

// Matrix3 is a matrix, row by row.
type Matrix3 [3]Colour

// Apply multiplies a colour by the matrix.
func (m *Matrix3) Apply(c Colour) Colour {
	return Colour{R: m[0].Dot(c), G: m[1].Dot(c), B: m[2].Dot(c)}
}

// Inverse undoes the matrix.
func (m Matrix3) Inverse() Matrix3 {
	cross := func(a, b Colour) Colour {
		return Colour{R: a.G*b.B - a.B*b.G, G: a.B*b.R - a.R*b.B, B: a.R*b.G - a.G*b.R}
	}
	scale := 1 / m[0].Dot(cross(m[1], m[2]))
	a, b, c := cross(m[1], m[2]).Times(scale), cross(m[2], m[0]).Times(scale), cross(m[0], m[1]).Times(scale)
	return Matrix3{{R: a.R, G: b.R, B: c.R}, {R: a.G, G: b.G, B: c.G}, {R: a.B, G: b.B, B: c.B}}
}
