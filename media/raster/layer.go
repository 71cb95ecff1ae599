package raster

import "image"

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

// Pad makes the edges part of the picture, and gives it a transparent margin for a blur to spread into.
func (l *Layer) Pad(margin float64) { l.enlarge(margin, (*Frame).Part) }

// enlarge has a function fill a room around the picture as it is within its edges. The room is given in that picture's pixels.
func (l *Layer) enlarge(margin float64, fill func(picture *Frame, room image.Rectangle) *Frame) {
	own := Layer{Frame: l.Frame, Place: Shift(Point{}), Edges: l.Edges, Opacity: 1}
	room := l.Edges.Grown(margin + 2).Outer()
	picture, at := own.render(room)
	if picture == nil {
		l.Opacity = 0
		return
	}
	body, back := l.Body(), Shift(PointOf(room.Min).Times(-1))
	l.Frame, l.Place = fill(picture, room.Sub(at)), back.Inverse().Then(l.Place)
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
