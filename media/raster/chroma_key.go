package raster

import (
	"math"

	"caskfilm/media/colourspace"
	"caskfilm/media/raster/kernel"
)

// ChromaKey removes a green or blue screen. A colour's excess is how far it lies along the screen's hue, less how far it lies to the side.
type ChromaKey struct {
	// Hue is the screen's direction from grey in U and V of [colourspace.Rec709], with length 1.
	Hue Point
	// What has an excess of Threshold is transparent, and what has Softness less than that is opaque. Both are in samples.
	Threshold, Softness float64
	// Spill is how much of its excess is taken off what stays.
	Spill float64
}

// ChromaKeyed returns the frame with the screen transparent.
func (f *Frame) ChromaKeyed(key ChromaKey) *Frame {
	f = f.convertTo(colourspace.Rec709)
	w, hue := f.Workspace(), key.Hue
	side := func(sign float64) kernel.Sum {
		sum := kernel.Linear(0, kernel.Term{Weight: hue.X + sign*hue.Y, Zero: Grey}, kernel.Term{Weight: hue.Y - sign*hue.X, Zero: Grey})
		sum.Max = math.MaxInt16
		return sum
	}
	despill := func(along float64) kernel.Sum {
		return kernel.Linear(0, kernel.Term{Weight: 1}, kernel.Term{Weight: -key.Spill * along})
	}
	left, right, cleanU, cleanV := side(1), side(-1), despill(hue.X), despill(hue.Y)
	opacity := kernel.Linear(0, kernel.Term{Weight: -One / key.Softness, Zero: key.Threshold})
	keep := f.planes[U].blank()
	excess, other := w.line(keep.W), w.line(keep.W)
	cleaned := f.mapColours(func(pair int, out, in kernel.Pair) {
		left.Apply(excess, in.U, in.V)
		right.Apply(other, in.U, in.V)
		kernel.Min(excess, excess, other)
		opacity.Apply(keep.Row(pair), excess)
		cleanU.Apply(out.U, in.U, excess)
		cleanV.Apply(out.V, in.V, excess)
		copy(out.Upper, in.Upper)
		copy(out.Lower, in.Lower)
	})
	doubling := func(length int) axis {
		return axis{samples: 2 * length, step: 0.5, filter: filter{shape: tent, width: 1}}
	}
	return cleaned.Matted(matteOf(keep.resampled(doubling(keep.W), doubling(keep.H))))
}
