package raster

import "slices"

// Brightened adds to each pixel's brightness the levels that a function gives for its number.
func (f Frame) Brightened(by func(i int) float32) Frame {
	out := slices.Clone(f)
	out[Y] = NewPlane(f[Y].W, f[Y].H)
	for i, value := range f[Y].Pix {
		change := by(i)
		if !f.Opaque() {
			change *= float32(f[A].Pix[i]) / 255
		}
		out[Y].Pix[i] = clampLevel(int32(float32(value) + change + 0.5))
	}
	return out
}

// Pixelated averages squares with an even side.
func (f Frame) Pixelated(side int) Frame {
	out := newFrame(f.Size(), len(f))
	for i, plane := range f {
		side := side / subsampling[i]
		for top := 0; top < plane.H; top += side {
			bottom := min(top+side, plane.H)
			for left := 0; left < plane.W; left += side {
				right, sum := min(left+side, plane.W), 0
				for y := top; y < bottom; y++ {
					for _, value := range plane.Row(y)[left:right] {
						sum += int(value)
					}
				}
				count := (bottom - top) * (right - left)
				Plane{Pix: out[i].Row(top)[left:right]}.fill(uint8((sum + count/2) / count))
			}
			for y := top + 1; y < bottom; y++ {
				copy(out[i].Row(y), out[i].Row(top))
			}
		}
	}
	return out
}
