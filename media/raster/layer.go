package raster

import "image"

// Layer is a picture and how it is to be laid in a frame.
// Moves only add up in Transform, so a picture is resampled once however many there are.
type Layer struct {
	// Frame is nil where there is nothing to see.
	Frame *Frame
	// Warp, if there is one, maps the picture's pixels to where they are in Frame. It has yet to be applied.
	Warp *Affine
	// Transform maps the picture's pixels to the frame's.
	Transform Affine
	// Crop is the part of the picture that is kept, and Radius how round its corners have been cut, in its own pixels.
	Crop   Rect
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
	crop := RectOf(frame.Bounds())
	transform := RectToRect(crop, box)
	shown := transform.Inverse().Bounds(Rect{Max: PointOf(within)})
	return Layer{Frame: frame, Transform: transform, Crop: crop, Extent: crop, Shown: shown, Opacity: 1}
}

// FullLayer returns a layer that fills a frame of its own size.
func FullLayer(frame *Frame) Layer { return NewLayer(frame, RectOf(frame.Bounds()), frame.Size()) }

// Visible is the picture as a viewer knows it: what was cropped, or cut off by the frame, is not part of it.
func (l *Layer) Visible() Rect { return l.Crop.Intersect(l.Shown) }

// Move follows the layer's transform with another map of the frame.
func (l *Layer) Move(by Affine) { l.Transform = l.Transform.Then(by) }

// WarpBy has the picture taken from elsewhere in its frame, by a map of fractions. That is done with the layer's one resampling.
func (l *Layer) WarpBy(fractions Affine) {
	toPixels := RectToRect(Unit, RectOf(l.Frame.Bounds()))
	l.Warp = new(toPixels.Inverse().Then(fractions).Then(toPixels))
}

// ApplyWarp does any warp now, for what must work on the picture's own pixels.
func (l *Layer) ApplyWarp() {
	if l.Warp != nil {
		l.Frame, l.Warp = l.Frame.warped(*l.Warp, l.Frame.Size()), nil
	}
}

// Invisible reports whether nothing of the layer can be seen.
func (l *Layer) Invisible() bool {
	const minScale = 1e-3
	return l.Frame == nil || l.Opacity <= 0 || l.Crop.Empty() || l.Transform.AxisScales().MinSide() < minScale
}

// Pad makes the crop part of the picture, and gives it a transparent margin for a blur to spread into.
func (l *Layer) Pad(margin float64) { l.enlarge(margin, (*Frame).SubFrame) }

// enlarge has a function fill an area around the cropped picture. The area is given in that picture's pixels.
func (l *Layer) enlarge(margin float64, fill func(picture *Frame, area image.Rectangle) *Frame) {
	own := Layer{Frame: l.Frame, Transform: Translation(Point{}), Crop: l.Crop, Opacity: 1}
	area := l.Crop.Outset(margin + 2).RoundOut()
	picture, at := own.render(area)
	if picture == nil {
		l.Opacity = 0
		return
	}
	visible, back := l.Visible(), Translation(PointOf(area.Min).Times(-1))
	l.Frame = fill(picture, area.Sub(at))
	l.Transform = back.Inverse().Then(l.Transform)
	l.Crop = RectOf(l.Frame.Bounds())
	l.Shown = back.Bounds(visible)
	l.Extent = back.Bounds(l.Extent)
}

// Prerender does the layer's resampling now, so that it costs less to draw again and again in a frame of a size.
func (l *Layer) Prerender(within image.Point) {
	frame, at := l.render(image.Rectangle{Max: within})
	l.Frame, l.Warp = frame, nil
	if frame != nil {
		l.Transform, l.Crop = Translation(PointOf(at)), RectOf(frame.Bounds())
	}
}

// Retained returns the layer with a frame that its workspace will not take back.
func (l Layer) Retained() Layer {
	if l.Frame != nil {
		l.Frame = l.Frame.Retained()
	}
	return l
}

// Flatten returns what a layer with a frame shows in a rectangle with even corners, over nothing.
func (l Layer) Flatten(area image.Rectangle) *Frame {
	frame, at := l.render(area)
	if frame == nil {
		return l.Frame.Workspace().Transparent(area.Size())
	}
	if l.Opacity < 1 {
		frame = Mix(frame.Workspace().Transparent(frame.Size()), frame, l.Opacity)
	}
	return frame.SubFrame(area.Sub(at))
}
