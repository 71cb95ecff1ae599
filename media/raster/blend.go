package raster

import (
	"caskfilm/media/colourspace"
	"caskfilm/media/raster/kernel"
)

// Blend is how a layer's colours are worked out from what is under it, channel by channel. The zero value simply covers.
type Blend string

// Blends lists the others.
var Blends = []Blend{"add", "darken", "difference", "lighten", "multiply", "overlay", "screen", "soft_light"}

// Blender returns a function that overwrites a channel of a row with its blend.
func (w *Workspace) Blender(blend Blend, width int) func(over, under []int16) {
	nothing, full, a, b := w.filled(width, 0), w.filled(width, One), w.line(width), w.line(width)
	whole := func(bias int32, weights ...int16) kernel.Sum {
		return kernel.Sum{Weights: weights, Bias: bias, Max: One}
	}
	switch blend {
	case "add":
		add := whole(0, 1, 1)
		return func(over, under []int16) { add.Apply(over, over, under) }
	case "darken":
		return func(over, under []int16) { kernel.Min(over, over, under) }
	case "lighten", "difference":
		lessLeast := whole(0, 1, 1, -1)
		if blend == "difference" {
			lessLeast = whole(0, 1, 1, -2)
		}
		return func(over, under []int16) {
			kernel.Min(a, over, under)
			lessLeast.Apply(over, over, under, a)
		}
	case "multiply":
		return func(over, under []int16) { kernel.Lerp(over, nothing, under, over) }
	case "screen":
		return func(over, under []int16) { kernel.Lerp(over, under, full, over) }
	case "overlay":
		upperHalf, lowerHalf := whole(-One, 2), whole(0, 2)
		return func(over, under []int16) {
			upperHalf.Apply(a, under)
			lowerHalf.Apply(b, under)
			kernel.Lerp(over, a, b, over)
		}
	}
	// Soft light goes from what is under it multiplied by itself, to the same screened by itself.
	return func(over, under []int16) {
		kernel.Lerp(a, nothing, under, under)
		kernel.Lerp(b, under, full, under)
		kernel.Lerp(over, a, b, over)
	}
}

// blended returns the frame with its colours worked out against what it will cover.
func (f *Frame) blended(under *Frame, blend Blend) *Frame {
	f, under = f.convertTo(colourspace.Rec709), under.convertTo(colourspace.Rec709)
	w, width := f.Workspace(), f.Size().X
	decodeOver := w.decoder(width)
	decodeUnder := w.decoder(width)
	encode := w.encoder(width)
	mix := w.Blender(blend, width)
	beneath := under.unpremultipliedPairs()
	own := w.line(width)
	full := w.filled(width, One)
	out := f.mapColours(func(pair int, out, in kernel.Pair) {
		colours, ground := decodeOver(in), decodeUnder(beneath(pair))
		for y, channels := range colours {
			for c, row := range channels {
				if under.Opaque() {
					mix(row, ground[y][c])
					continue
				}
				copy(own, row)
				mix(row, ground[y][c])
				kernel.Lerp(row, own, row, under.alphaRows(pair)[y])
			}
		}
		encode(out, colours, [4][]int16{full, full, full, full})
	})
	out.highlights = f.highlights || under.highlights
	return out.Resolved()
}
