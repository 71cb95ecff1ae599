package raster

import "caskfilm/media/raster/kernel"

// RGB is a colour as it is displayed, from 0 to 1.
type RGB [3]float32

// The weights of ITU-R BT.709.
const (
	redShare, blueShare = 0.2126, 0.0722
	greenShare          = 1 - redShare - blueShare
)

// The samples of limited range.
const (
	// One is full cover in a matte.
	One = kernel.One
	// Step is one level of 8-bit video.
	Step = One >> 8
	// Black is the luma of black, and Grey the U and V of no colour.
	Black, Grey          = 16 * Step, 128 * Step
	lumaSpan, colourSpan = 219 * Step, 224 * Step
)

// zeros are the Y, U and V of black.
var zeros = [3]float32{Black, Grey, Grey}

// Luma is how bright a colour looks.
func (c RGB) Luma() float32 { return redShare*c[0] + greenShare*c[1] + blueShare*c[2] }

// Towards returns the colour that is a part of the way to another.
func (c RGB) Towards(other RGB, part float32) RGB {
	return RGB{c[0] + (other[0]-c[0])*part, c[1] + (other[1]-c[1])*part, c[2] + (other[2]-c[2])*part}
}

func (c RGB) times(k float32) RGB { return RGB{c[0] * k, c[1] * k, c[2] * k} }

func (c RGB) dot(other RGB) float32 { return c[0]*other[0] + c[1]*other[1] + c[2]*other[2] }

func (c RGB) brightest() float32 { return max(c[0], c[1], c[2]) }

// Clipped holds each channel from 0 to 1.
func (c RGB) Clipped() RGB { return RGB{unit(c[0]), unit(c[1]), unit(c[2])} }

func unit(v float32) float32 {
	if v < 0 {
		return 0
	} else if v > 1 {
		return 1
	}
	return v
}

// Coded returns the colour's Y, U and V in a space. In HDR, white is reference white.
func (c RGB) Coded(in Space) [3]int16 {
	encoding := in.Matrix.encoding()
	return encoding.coded(Convert(c.Clipped(), Rec709, in))
}

func (m *mixing) coded(c RGB) [3]int16 {
	sample := func(v float32) int16 { return int16(min(max(int32(v+0.5), 0), One-1)) }
	return [3]int16{sample(m[0].dot(c) + Black), sample(m[1].dot(c) + Grey), sample(m[2].dot(c) + Grey)}
}

// Level turns a fraction into the nearest of 8 bits.
func Level(fraction float64) uint8 { return uint8(min(max(fraction, 0), 1)*255 + 0.5) }

// cover turns a fraction into the nearest sample of a matte.
func cover(fraction float64) int16 {
	if fraction >= 1 {
		return One
	} else if fraction > 0 {
		return int16(fraction*One + 0.5)
	}
	return 0
}
