package raster

import (
	"image"
	"math"
	"slices"
)

// render returns the layer's pixels within an area and where they go, or nil if it has none there.
func (l Layer) render(area image.Rectangle) (*Frame, image.Point) {
	if l.Invisible() {
		return nil, image.Point{}
	}
	placed := l.Transform.Bounds(l.Crop)
	seen := placed.Intersect(RectOf(area))
	if seen.Empty() || seen.RoundOut().Empty() {
		return nil, image.Point{}
	}
	area = seen.RoundOut()
	source := Translation(PointOf(area.Min)).Then(l.Transform.Inverse())
	var frame *Frame
	by, shifted := l.Transform.evenTranslation()
	switch {
	case l.Warp != nil:
		frame = l.rotated(source.Then(*l.Warp), area.Size())
	case shifted:
		frame = l.Frame.SubFrame(area.Sub(by))
	case source.axisAligned():
		frame = l.Frame.Resampled(Rect{Min: source.Apply(Point{}), Max: source.Apply(PointOf(area.Size()))}, area.Size())
	default:
		frame = l.rotated(source, area.Size())
	}
	if inside := source.Bounds(Rect{Max: PointOf(area.Size())}); inside.Intersect(l.Crop.Outset(epsilon)) == inside {
		return frame, area.Min
	}
	if source.axisAligned() && l.Crop == RectOf(l.Frame.Bounds()) && l.Frame.transparentAtEdges() {
		return frame, area.Min
	}
	if shifted {
		frame = frame.clone()
	}
	l.clipToCrop(frame, source)
	return frame, area.Min
}

// transparentAtEdges reports whether nothing can be seen of the frame's outermost pixels, as around a shadow. It then needs no clipping.
func (f *Frame) transparentAtEdges() bool {
	if f.Opaque() {
		return false
	}
	const faint = Step / 2
	alpha := f.planes[A]
	for y := range alpha.H {
		if row := alpha.Row(y); row[0] > faint || row[alpha.W-1] > faint {
			return false
		}
	}
	return slices.Max(alpha.Row(0)) <= faint && slices.Max(alpha.Row(alpha.H-1)) <= faint
}

// rotated shrinks the picture first where it must, since a warp would skip pixels.
func (l Layer) rotated(source Affine, size image.Point) *Frame {
	const tolerable = 0.8
	frame, stretch := l.Frame, l.Transform.AxisScales()
	if whole := RectOf(frame.Bounds()); stretch.MinSide() < tolerable {
		frame = frame.Resampled(whole, whole.Max.Mul(Point{X: min(stretch.X, 1), Y: min(stretch.Y, 1)}).Even())
		source = source.Then(RectToRect(whole, RectOf(frame.Bounds())))
	}
	return frame.warped(source, size)
}

// clipToCrop cuts a frame that is not shared to the layer's crop. Only the few pixels that an edge crosses need any thought.
func (l Layer) clipToCrop(f *Frame, source Affine) {
	for i, plane := range f.planes {
		f.planes[i] = plane.strided()
	}
	if f.Opaque() {
		f.planes = append(f.planes, f.planes[Y].blank().fill(One), f.planes[U].blank().fill(One))
	}
	stretch, centre, half := l.Transform.AxisScales(), l.Crop.Centre(), l.Crop.Size().Times(0.5)
	// This maps a pixel to how many pixels it is from the picture's centre, along the picture's own axes.
	offsets := source.Then(Translation(centre.Times(-1))).Then(Affine{XX: stretch.X, YY: stretch.Y})
	half = half.Mul(stretch)
	within := func(x, y int) int32 {
		p := offsets.Apply(Point{X: float64(x) + 0.5, Y: float64(y) + 0.5})
		return int32(coverage(half.X-math.Abs(p.X)+0.5)) * int32(coverage(half.Y-math.Abs(p.Y)+0.5)) / One
	}
	// The middle of a square of four pixels is less than a pixel from theirs, and an edge is a pixel soft.
	const reach = 1.25
	for y := range f.planes[U].H {
		squares := Translation(Point{X: 0.5, Y: float64(y) + 0.5}).Then(Affine{XX: 2, YY: 2}).Then(offsets)
		from, to := squares.runWithin(half.Add(Point{X: reach, Y: reach}), f.planes[U].W)
		solidFrom, solidTo := squares.runWithin(half.Sub(Point{X: reach, Y: reach}), f.planes[U].W)
		f.clearBeyond(y, from, to)
		for x := from; x < to; x++ {
			if x == solidFrom && solidTo > x {
				x = solidTo - 1
				continue
			}
			f.scaleCoverage(x, y, [4]int32{within(2*x, 2*y), within(2*x+1, 2*y), within(2*x, 2*y+1), within(2*x+1, 2*y+1)})
		}
	}
}

// runWithin returns those of some whole numbers x for which x, 0 maps to within a distance of the origin, each way.
func (m Affine) runWithin(half Point, count int) (from, to int) {
	first, last := 0.0, float64(count-1)
	for _, way := range [2]struct{ slope, start, half float64 }{{m.XX, m.X, half.X}, {m.YX, m.Y, half.Y}} {
		level := math.Abs(way.slope) < epsilon
		if way.half < 0 || level && math.Abs(way.start) > way.half {
			return 0, 0
		}
		if !level {
			middle, spread := -way.start/way.slope, way.half/math.Abs(way.slope)
			first, last = max(first, middle-spread), min(last, middle+spread)
		}
	}
	if first > last {
		return 0, 0
	}
	return int(math.Ceil(first)), int(last) + 1
}

// clearBeyond makes a row of squares of four pixels transparent, but for some.
func (f *Frame) clearBeyond(y, from, to int) {
	for i, plane := range f.planes {
		n := 2 / subsampling[i]
		for row := n * y; row < n*(y+1); row++ {
			clear(plane.Row(row)[:n*from])
			clear(plane.Row(row)[n*to:])
		}
	}
}

// scaleCoverage keeps a fraction of each pixel in a square of four.
func (f *Frame) scaleCoverage(x, y int, kept [4]int32) {
	scale := func(plane, x, y int, by int32) {
		sample := &f.planes[plane].samples[y*f.planes[plane].stride+x]
		*sample = int16((int32(*sample)*by + One/2) / One)
	}
	for i, by := range kept {
		scale(Y, 2*x+i%2, 2*y+i/2, by)
		scale(A, 2*x+i%2, 2*y+i/2, by)
	}
	mean := (kept[0] + kept[1] + kept[2] + kept[3] + 2) / 4
	scale(U, x, y, mean)
	scale(V, x, y, mean)
	scale(halfA, x, y, mean)
}
