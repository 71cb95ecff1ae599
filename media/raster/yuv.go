package raster

import (
	"caskfilm/media/colourspace"
	"caskfilm/media/raster/kernel"
	"caskfilm/media/tonemap"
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

func limited(s colourspace.Space) colourspace.Space {
	s.FullRange = false
	return s
}

// encodingOf returns the rows that give Y, U and V from RGB, in samples from black and from grey.
func encodingOf(m colourspace.Matrix) colourspace.Matrix3 {
	s := m.LumaWeights()
	blue, red := colourspace.Colour{R: -s.R, G: -s.G, B: 1 - s.B}, colourspace.Colour{R: 1 - s.R, G: -s.G, B: -s.B}
	return colourspace.Matrix3{s.Times(lumaSpan), blue.Times(chromaSpan / 2 / blue.B), red.Times(chromaSpan / 2 / red.R)}
}

// YUVOf returns a colour's Y, U and V in a space. In HDR, white is reference white.
func YUVOf(c colourspace.RGB, in colourspace.Space) [3]int16 {
	encoding := encodingOf(in.Matrix)
	coded := toYUV(&encoding, tonemap.Convert(c, colourspace.Rec709, in).Colour().Clamped())
	return [3]int16{coded.Y, coded.U, coded.V}
}

func toYUV(m *colourspace.Matrix3, c colourspace.Colour) kernel.YUV {
	sample := func(v float32) int16 { return int16(min(max(int32(v+0.5), 0), One-1)) }
	return kernel.YUV{Y: sample(m[0].Dot(c) + Black), U: sample(m[1].Dot(c) + Grey), V: sample(m[2].Dot(c) + Grey)}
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
