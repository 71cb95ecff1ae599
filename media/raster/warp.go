package raster

import (
	"image"
	"math"

	"caskfilm/media/raster/kernel"
)

// warped returns a frame of a size whose every pixel comes from where a map says. It interpolates, and does not average.
func (f *Frame) warped(source Affine, size image.Point) *Frame {
	return f.Resolved().mapped(func(i int, plane Plane) Plane {
		n := float64(subsampling[i])
		toSamples := Affine{XX: 1 / n, X: -0.5, YY: 1 / n, Y: -0.5}
		fromSamples := Affine{XX: n, X: n / 2, YY: n, Y: n / 2}
		return plane.warped(fromSamples.Then(source).Then(toSamples), size.Div(subsampling[i]))
	})
}

func (p Plane) warped(source Affine, size image.Point) Plane {
	if p.W < 2 || p.H < 2 {
		p = p.stretched(Rect{Max: PointOf(p.size().Add(image.Pt(1, 1)))}, p.size().Add(image.Pt(1, 1)))
	}
	p = p.strided()
	// A row is taken in short runs, so that the rows that it crosses stay in the cache, and rounding does not add up along it.
	const run, band = 256, 32
	fixed := func(v float64) int32 {
		return int32(min(max(v*(1<<kernel.WarpBits), math.MinInt32/2), math.MaxInt32/2))
	}
	out, line := p.work.Plane(size.X, size.Y), kernel.Line{StepX: fixed(source.XX), StepY: fixed(source.YX)}
	near := Rect{Max: PointOf(p.size())}.Outset(4)
	for top := 0; top < out.H; top += band {
		for x := 0; x < out.W; x += run {
			tile := image.Rect(x, top, min(x+run, out.W), min(top+band, out.H))
			if source.Bounds(RectOf(tile)).Intersect(near).Empty() {
				out.subPlane(tile).fill(0)
				continue
			}
			for y := tile.Min.Y; y < tile.Max.Y; y++ {
				from := source.Apply(Point{X: float64(x), Y: float64(y)})
				line.X, line.Y = fixed(from.X), fixed(from.Y)
				kernel.Warp(out.Row(y)[x:tile.Max.X], p.samples, p.stride, p.W, p.H, line)
			}
		}
	}
	return out
}
