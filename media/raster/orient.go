package raster

import "caskfilm/media/raster/kernel"

// Oriented returns the frame with its rows and columns swapped, and then flipped each way, as asked.
func (f *Frame) Oriented(transposed, flipX, flipY bool) *Frame {
	return f.mapped(func(_ int, plane Plane) Plane {
		switch {
		case transposed:
			return plane.transposed(flipX, flipY)
		case flipX || flipY:
			return plane.transposed(false, false).transposed(flipX, flipY)
		}
		return plane
	})
}

func (p Plane) transposed(flipX, flipY bool) Plane {
	grid := func(p Plane, upwards bool) kernel.Grid {
		if upwards {
			return kernel.Grid{Samples: p.samples, Origin: (p.H - 1) * p.stride, Stride: -p.stride}
		}
		return kernel.Grid{Samples: p.samples, Stride: p.stride}
	}
	out := p.work.Plane(p.H, p.W)
	kernel.Transpose(grid(out, flipY), grid(p.strided(), flipX), p.W, p.H)
	return out
}
