package raster

import "caskfilm/media/raster/kernel"

// Sharpened is an unsharp mask on luma.
func (f *Frame) Sharpened(sigma, amount float64) *Frame {
	f = f.Resolved()
	soft := f.planes[Y].blurred(sigma)
	sum := kernel.Linear(0, kernel.Term{Weight: 1 + amount}, kernel.Term{Weight: -amount})
	sum.Weights[1] = int16(1<<sum.Shift - int32(sum.Weights[0])) // so that a flat area stays as it is
	return f.mapLuma(func(y int, out, in []int16) { sum.Apply(out, in, soft.Row(y)) })
}
