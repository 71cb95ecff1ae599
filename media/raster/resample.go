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

// Resized returns a plane, which may be another workspace's, at a size.
func (w *Workspace) Resized(p Plane, size image.Point) Plane {
	p.work = w
	return p.stretched(Rect{Max: PointOf(p.size())}, size).strided()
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
