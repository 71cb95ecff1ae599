package raster

import "caskfilm/media/raster/kernel"

// RGB is a colour as it is displayed, from 0 to 1.
type RGB [3]float32

// The weights of ITU-R BT.709.
const (
	redWeight, blueWeight = 0.2126, 0.0722
	greenWeight           = 1 - redWeight - blueWeight
)

// The samples of limited range.
const (
	// One is full coverage in a matte.
	One = kernel.One
	// Step is one level of 8-bit video.
	Step = One >> 8
	// Black is the luma of black, and Grey the U and V of no colour.
	Black, Grey          = 16 * Step, 128 * Step
	lumaSpan, chromaSpan = 219 * Step, 224 * Step
)

// blackYUV are the Y, U and V of black.
var blackYUV = [3]float32{Black, Grey, Grey}

// Luma is how bright a colour looks.
func (c RGB) Luma() float32 { return c.Colour().Luma() }

// Colour is RGB for inner loops. Go keeps a struct in registers, and an array in memory, which is several times slower.
type Colour struct{ R, G, B float32 }

// Colour converts.
func (c RGB) Colour() Colour { return Colour{R: c[0], G: c[1], B: c[2]} }

// RGB converts back.
func (c Colour) RGB() RGB { return RGB{c.R, c.G, c.B} }

// Luma is how bright a colour looks.
func (c Colour) Luma() float32 { return redWeight*c.R + greenWeight*c.G + blueWeight*c.B }

// Lerp returns the colour that is a part of the way to another.
func (c Colour) Lerp(other Colour, part float32) Colour {
	return Colour{R: c.R + (other.R-c.R)*part, G: c.G + (other.G-c.G)*part, B: c.B + (other.B-c.B)*part}
}

// Clamped holds each channel from 0 to 1.
func (c Colour) Clamped() Colour {
	return Colour{R: clampUnit(c.R), G: clampUnit(c.G), B: clampUnit(c.B)}
}

func (c Colour) plus(d Colour) Colour { return Colour{R: c.R + d.R, G: c.G + d.G, B: c.B + d.B} }

func (c Colour) times(k float32) Colour { return Colour{R: c.R * k, G: c.G * k, B: c.B * k} }

func (c Colour) dot(other Colour) float32 { return c.R*other.R + c.G*other.G + c.B*other.B }

func (c Colour) maxChannel() float32 { return max(c.R, c.G, c.B) }

func clampUnit(v float32) float32 {
	if v < 0 {
		return 0
	}
	if v > 1 {
		return 1
	}
	return v
}

// YUV returns the colour's Y, U and V in a space. In HDR, white is reference white.
func (c RGB) YUV(in Space) [3]int16 {
	encoding := in.Matrix.encoding()
	coded := encoding.toYUV(Convert(c, Rec709, in).Colour().Clamped())
	return [3]int16{coded.Y, coded.U, coded.V}
}

func (m *matrix3) toYUV(c Colour) kernel.YUV {
	sample := func(v float32) int16 { return int16(min(max(int32(v+0.5), 0), One-1)) }
	return kernel.YUV{Y: sample(m[0].dot(c) + Black), U: sample(m[1].dot(c) + Grey), V: sample(m[2].dot(c) + Grey)}
}

// Level turns a fraction into the nearest of 8 bits.
func Level(fraction float64) uint8 { return uint8(min(max(fraction, 0), 1)*255 + 0.5) }

// coverage turns a fraction into the nearest sample of a matte.
func coverage(fraction float64) int16 {
	if fraction >= 1 {
		return One
	}
	if fraction > 0 {
		return int16(fraction*One + 0.5)
	}
	return 0
}
