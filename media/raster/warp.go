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
	out := p.work.Plane(size.X, size.Y)
	near := Rect{Max: PointOf(p.size())}.Outset(4)
	for top := 0; top < out.H; top += band {
		for x := 0; x < out.W; x += run {
			tile := image.Rect(x, top, min(x+run, out.W), min(top+band, out.H))
			if source.Bounds(RectOf(tile)).Intersect(near).Empty() {
				out.subPlane(tile).fill(0)
				continue
			}
			for y := tile.Min.Y; y < tile.Max.Y; y++ {
				p.warpRun(out.Row(y)[x:tile.Max.X], source, image.Pt(x, y))
			}
		}
	}
	return out
}

// warpRun makes a run of a row, which starts at a place.
func (p Plane) warpRun(out []int16, source Affine, start image.Point) {
	fixed := func(v float64) int32 {
		return int32(min(max(v*(1<<kernel.WarpBits), math.MinInt32/2), math.MaxInt32/2))
	}
	from := source.Apply(PointOf(start))
	line := kernel.Line{X: fixed(from.X), Y: fixed(from.Y), StepX: fixed(source.XX), StepY: fixed(source.YX)}
	kernel.Warp(out, p.samples, p.stride, p.W, p.H, line)
}
