package paint

import (
	"caskfilm/media/display"
	"caskfilm/media/raster/kernel"
)

// The planes of a tile. Grain is how much dither a pixel needs: all of it on a gentle slope, and none in a flat colour.
const (
	red = iota
	green
	blue
	alpha
	grain
)

type (
	plane [tileArea]int16
	tile  [grain + 1]plane
)

var zeros, ones = new(plane), planeOf(func(int, int) int16 { return one })

func planeOf(value func(x, y int) int16) *plane {
	p := new(plane)
	for i := range p {
		p[i] = value(i%tileWidth, i/tileWidth)
	}
	return p
}

// span is some whole rows of a tile, as the indices of their samples.
type span struct{ from, to int }

func (s span) of(p *plane) []int16 { return p[s.from:s.to] }

func multiply(out, a, b []int16) { kernel.Lerp(out, zeros[:], a, b) }

var inverse = kernel.Sum{Weights: []int16{-1}, Bias: one, Max: one}

// sample returns the nearest sample to a fraction.
func sample(fraction float64) int16 {
	if !(fraction > 0) {
		return 0
	}
	return int16(min(fraction, 1)*one + 0.5)
}

// samplesOf returns a colour's channels, not premultiplied.
func samplesOf(c display.Colour) [4]int16 {
	return [4]int16{sample(float64(c.R)), sample(float64(c.G)), sample(float64(c.B)), sample(float64(c.A))}
}

func times(a, b int16) int16 { return int16((int32(a)*int32(b) + one/2) >> kernel.Bits) }
