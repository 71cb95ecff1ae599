package raster

import (
	"image"
	"math"

	"caskfilm/media/raster/kernel"
)

// Resampled returns a frame of a size that shows a part of this one. The part may be inside out, which mirrors it.
func (f *Frame) Resampled(part Rect, size image.Point) *Frame {
	stretch := func(i int, plane Plane) Plane {
		n := subsampling[i]
		return plane.stretched(Rect{Min: part.Min.Times(1 / float64(n)), Max: part.Max.Times(1 / float64(n))}, size.Div(n))
	}
	if f.Opaque() {
		return f.Resolved().mapped(stretch)
	}
	// Alpha overshoots at an edge, and the colours with it. Were it clipped and they not, the edge would have a halo.
	scaled := f.Resolved().mapped(func(i int, plane Plane) Plane {
		return stretch(i, plane.times(f.Workspace().flat(plane.size(), overshootHeadroom)))
	})
	return scaled.mapped(func(i int, plane Plane) Plane { return plane.restoreHeadroom(scaled.planes[alphaOf[i]]) })
}

// overshootHeadroom leaves room for the most that the cubic overshoots by, at a corner.
const overshootHeadroom = One * 3 / 4

// restoreHeadroom divides a plane by overshootHeadroom, or by its alpha where that is more.
func (p Plane) restoreHeadroom(alpha Plane) Plane {
	out := p.blank()
	divisor := p.work.line(p.W)
	floor := multiplier(One)
	floor.Min = overshootHeadroom
	for y := range out.H {
		if p.sameAsAbove(y) && alpha.sameAsAbove(y) {
			out.shareRowAbove(y)
			continue
		}
		floor.Apply(divisor, alpha.Row(y))
		kernel.Unpremultiply(out.Row(y), p.Row(y), divisor)
	}
	return out
}

func (p Plane) stretched(part Rect, size image.Point) Plane {
	step := part.Size().Div(PointOf(size))
	return p.resampled(
		axis{samples: size.X, start: part.Min.X, step: step.X, filter: cubic(step.X)},
		axis{samples: size.Y, start: part.Min.Y, step: step.Y, filter: cubic(step.Y)},
	)
}

// resampled filters along the rows while there are fewest of them, since that costs more than filtering down the columns.
func (p Plane) resampled(across, down axis) Plane {
	w := p.work
	out := w.Plane(across.samples, down.samples)
	columns := w.tapsOf(across, p.W)
	rows := w.tapsOf(down, p.H)
	defer w.Release(w.Mark(), nil)
	start := p.upsampler
	if math.Abs(down.step) > 1 {
		start = p.downsampler
	}
	resample, equal := start(columns, rows), equalRows{plane: p}
	for y := range out.H {
		if y > 0 && rows.first[y-1] <= rows.first[y] && equal.same(int(rows.first[y-1]), int(rows.first[y])+rows.count-1) {
			out.shareRowAbove(y)
		} else {
			resample(out.Row(y), y)
		}
	}
	return out
}

func (p Plane) downsampler(columns, rows *taps) func(out []int16, y int) {
	left, right := columns.span()
	line, sources := p.work.line(p.W), make([][]int16, rows.count)
	return func(out []int16, y int) {
		for k := range sources {
			sources[k] = p.Row(int(rows.first[y]) + k)[left:]
		}
		kernel.Filter(rows.run(y)).Signed().Apply(line[left:right], sources...)
		columns.alongRows().Resample(out, line, 0, One)
	}
}

func (p Plane) upsampler(columns, rows *taps) func(out []int16, y int) {
	// The last few rows that have been resampled are kept in a ring. Each is held with its number, counted from 1.
	ring := p.work.Plane(len(columns.first), rows.count)
	held := make([]int, rows.count)
	sources := make([][]int16, rows.count)
	return func(out []int16, y int) {
		for k := range sources {
			source := int(rows.first[y]) + k
			slot := source % rows.count
			sources[k] = ring.Row(slot)
			if held[slot] != source+1 {
				held[slot] = source + 1
				columns.alongRows().Resample(sources[k], p.Row(source), math.MinInt16, math.MaxInt16)
			}
		}
		kernel.Filter(rows.run(y)).Apply(out, sources...)
	}
}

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
