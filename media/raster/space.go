package raster

// Space is how a picture's numbers become light.
type Space struct {
	Matrix    Matrix   `json:"matrix"`
	FullRange bool     `json:"full_range,omitempty"`
	Transfer  Transfer `json:"transfer"`
	Gamut     Gamut    `json:"gamut"`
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

// shares returns how much red, green and blue each give to luma.
func (m Matrix) shares() RGB {
	switch m {
	case BT601:
		return RGB{0.299, 0.587, 0.114}
	case BT2020:
		return RGB{0.2627, 0.6780, 0.0593}
	}
	return RGB{redShare, greenShare, blueShare}
}

// encoding returns the rows that give Y, U and V from RGB, in samples from black and from grey.
func (m Matrix) encoding() mixing {
	s := m.shares()
	blue, red := RGB{-s[0], -s[1], 1 - s[2]}, RGB{1 - s[0], -s[1], -s[2]}
	return mixing{s.times(lumaSpan), blue.times(colourSpan / 2 / blue[2]), red.times(colourSpan / 2 / red[0])}
}

// toBT709 converts linear light between primaries, all with a D65 white.
var toBT709 = map[Gamut]mixing{
	Gamut709:   {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
	GamutP3:    {{1.2249, -0.2249, 0}, {-0.0421, 1.0421, 0}, {-0.0196, -0.0786, 1.0982}},
	GamutAdobe: {{1.3984, -0.3984, 0}, {0, 1, 0}, {0, -0.0429, 1.0429}},
	Gamut2020:  {{1.6605, -0.5876, -0.0729}, {-0.1246, 1.1329, -0.0083}, {-0.0182, -0.1006, 1.1188}},
}

// mixing is a matrix, row by row.
type mixing [3]RGB

func (m *mixing) of(c RGB) RGB { return RGB{m[0].dot(c), m[1].dot(c), m[2].dot(c)} }

func (m mixing) inverse() (inverse mixing) {
	cofactor := func(row, column int) float64 {
		a, b, c, d := m[(row+1)%3], m[(row+2)%3], (column+1)%3, (column+2)%3
		return float64(a[c])*float64(b[d]) - float64(a[d])*float64(b[c])
	}
	determinant := float64(m[0][0])*cofactor(0, 0) + float64(m[0][1])*cofactor(0, 1) + float64(m[0][2])*cofactor(0, 2)
	for row := range inverse {
		for column := range inverse[row] {
			inverse[row][column] = float32(cofactor(column, row) / determinant)
		}
	}
	return inverse
}
