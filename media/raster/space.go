package raster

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

func (s Space) limited() Space {
	s.FullRange = false
	return s
}

// lumaWeights returns how much red, green and blue each give to luma.
func (m Matrix) lumaWeights() Colour {
	switch m {
	case BT601:
		return Colour{R: 0.299, G: 0.587, B: 0.114}
	case BT2020:
		return Colour{R: 0.2627, G: 0.6780, B: 0.0593}
	}
	return Colour{R: redWeight, G: greenWeight, B: blueWeight}
}

// encoding returns the rows that give Y, U and V from RGB, in samples from black and from grey.
func (m Matrix) encoding() matrix3 {
	s := m.lumaWeights()
	blue, red := Colour{R: -s.R, G: -s.G, B: 1 - s.B}, Colour{R: 1 - s.R, G: -s.G, B: -s.B}
	return matrix3{s.times(lumaSpan), blue.times(chromaSpan / 2 / blue.B), red.times(chromaSpan / 2 / red.R)}
}

// toBT709 converts linear light between primaries, all with a D65 white.
var toBT709 = map[Gamut]matrix3{
	Gamut709:   {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
	GamutP3:    {{1.2249, -0.2249, 0}, {-0.0421, 1.0421, 0}, {-0.0196, -0.0786, 1.0982}},
	GamutAdobe: {{1.3984, -0.3984, 0}, {0, 1, 0}, {0, -0.0429, 1.0429}},
	Gamut2020:  {{1.6605, -0.5876, -0.0729}, {-0.1246, 1.1329, -0.0083}, {-0.0182, -0.1006, 1.1188}},
}

// matrix3 is a matrix, row by row.
type matrix3 [3]Colour

func (m *matrix3) apply(c Colour) Colour {
	return Colour{R: m[0].dot(c), G: m[1].dot(c), B: m[2].dot(c)}
}

func (m matrix3) inverse() matrix3 {
	cross := func(a, b Colour) Colour {
		return Colour{R: a.G*b.B - a.B*b.G, G: a.B*b.R - a.R*b.B, B: a.R*b.G - a.G*b.R}
	}
	scale := 1 / m[0].dot(cross(m[1], m[2]))
	a, b, c := cross(m[1], m[2]).times(scale), cross(m[2], m[0]).times(scale), cross(m[0], m[1]).times(scale)
	return matrix3{{R: a.R, G: b.R, B: c.R}, {R: a.G, G: b.G, B: c.G}, {R: a.B, G: b.B, B: c.B}}
}
