package raster

import (
	"image"
	"math"
)

// Layer is a picture and how it is to be laid in a frame.
// Moves only add up in Place, so a picture is resampled once however many there are.
type Layer struct {
	// Frame is nil where there is nothing to see.
	Frame *Frame
	// Place maps the picture's pixels to the frame's.
	Place Affine
	// Edges is the part of the picture that is kept, and Radius how round its corners have been cut, in its own pixels.
	Edges  Rect
	Radius float64
	// Shown is the part that was in the frame before anything moved it.
	Shown Rect
	// Extent is all of the picture that has not been cropped, in the frame or not, without any margin.
	Extent Rect

	Opacity float64
	Blend   Blend
}

// NewLayer stretches a picture over a box in a frame of a size.
func NewLayer(frame *Frame, box Rect, within image.Point) Layer {
	edges := RectOf(frame.Bounds())
	place := Onto(edges, box)
	return Layer{Frame: frame, Place: place, Edges: edges, Extent: edges, Shown: place.Inverse().Bounds(Rect{Max: PointOf(within)}), Opacity: 1}
}

// Whole returns a layer that fills a frame of its own size.
func Whole(frame *Frame) Layer { return NewLayer(frame, RectOf(frame.Bounds()), frame.Size()) }

// Body is the picture as a viewer knows it: what was cropped, or cut off by the frame, is not part of it.
func (l *Layer) Body() Rect { return l.Edges.Intersect(l.Shown) }

// Move follows the layer's placing with another map of the frame.
func (l *Layer) Move(by Affine) { l.Place = l.Place.Then(by) }

// Gone reports whether nothing of the layer can be seen.
func (l *Layer) Gone() bool {
	const leastScale = 1e-3
	return l.Frame == nil || l.Opacity <= 0 || l.Edges.Empty() || l.Place.Stretch().Shorter() < leastScale
}

// Pad makes the edges part of the picture, and gives it a transparent margin for a blur or a shadow to spread into.
func (l *Layer) Pad(margin float64) {
	own := Layer{Frame: l.Frame, Place: Shift(Point{}), Edges: l.Edges, Opacity: 1}
	room := l.Edges.Grown(margin + 2).Outer()
	body, back := l.Body(), Shift(PointOf(room.Min).Times(-1))
	l.Frame, l.Place = own.Flat(room), back.Inverse().Then(l.Place)
	l.Edges, l.Shown, l.Extent = RectOf(l.Frame.Bounds()), back.Bounds(body), back.Bounds(l.Extent)
}

// Settle does the layer's resampling now, so that it costs less to draw again and again in a frame of a size.
func (l *Layer) Settle(within image.Point) {
	frame, at := l.render(image.Rectangle{Max: within})
	if l.Frame = frame; frame != nil {
		l.Place, l.Edges = Shift(PointOf(at)), RectOf(frame.Bounds())
	}
}

// Kept returns the layer with a frame that its workspace will not take back.
func (l Layer) Kept() Layer {
	if l.Frame != nil {
		l.Frame = l.Frame.Kept()
	}
	return l
}

// Flat returns what a layer with a frame shows in a rectangle with even corners, over nothing.
func (l Layer) Flat(area image.Rectangle) *Frame {
	frame, at := l.render(area)
	if frame == nil {
		return l.Frame.Workspace().Clear(area.Size())
	}
	if l.Opacity < 1 {
		frame = Mix(frame.Workspace().Clear(frame.Size()), frame, l.Opacity)
	}
	return frame.Part(area.Sub(at))
}

// render returns the layer's pixels within an area and where they go, or nil if it has none there.
func (l Layer) render(area image.Rectangle) (*Frame, image.Point) {
	if l.Gone() {
		return nil, image.Point{}
	}
	placed := l.Place.Bounds(l.Edges)
	seen := placed.Intersect(RectOf(area))
	if seen.Empty() || seen.Outer().Empty() {
		return nil, image.Point{}
	}
	area = seen.Outer()
	source := Shift(PointOf(area.Min)).Then(l.Place.Inverse())
	var frame *Frame
	if by, ok := l.Place.evenShift(); ok {
		frame = l.Frame.Part(area.Sub(by))
	} else if source.upright() {
		frame = l.Frame.Stretched(Rect{source.Of(Point{}), source.Of(PointOf(area.Size()))}, area.Size())
	} else {
		frame = l.turned(source, area.Size())
	}
	if inside := source.Bounds(Rect{Max: PointOf(area.Size())}); inside.Intersect(l.Edges.Grown(hair)) == inside {
		return frame, area.Min
	}
	return frame.Matted(l.outline(source, area.Size())), area.Min
}

// turned shrinks the picture first where it must, since a warp would skip pixels.
func (l Layer) turned(source Affine, size image.Point) *Frame {
	const tolerable = 0.8
	frame, stretch := l.Frame, l.Place.Stretch()
	if whole := RectOf(frame.Bounds()); stretch.Shorter() < tolerable {
		frame = frame.Stretched(whole, whole.Max.Mul(Point{min(stretch.X, 1), min(stretch.Y, 1)}).Even())
		source = source.Then(Onto(whole, RectOf(frame.Bounds())))
	}
	return frame.warped(source, size)
}

// outline is how much of each pixel lies within the layer's edges.
func (l Layer) outline(source Affine, size image.Point) Matte {
	w, stretch, centre, half := l.Frame.Workspace(), l.Place.Stretch(), l.Edges.Centre(), l.Edges.Size().Times(0.5)
	// depth is how many pixels a point is inside the edges, each way.
	depth := func(p Point) Point {
		p = source.Of(p).Sub(centre)
		return half.Sub(Point{X: math.Abs(p.X), Y: math.Abs(p.Y)}).Mul(stretch)
	}
	if source.upright() {
		across := func(x float64) float64 { return depth(Point{X: x}).X + 0.5 }
		return w.Ramps(size, across, func(y float64) float64 { return depth(Point{Y: y}).Y + 0.5 })
	}
	return w.Matte(size, Shape{
		Cover: func(p Point) float64 {
			p = depth(p)
			return min(max(p.X+0.5, 0), 1) * min(max(p.Y+0.5, 0), 1)
		},
		Clearance: func(p Point) float64 { return Band(depth(p).Shorter(), -0.5, 0.5) },
	})
}
