package raster

import (
	"image"

	"caskfilm/media/colourspace"
)

// Canvas is a frame that layers are drawn on, from the bottom up.
type Canvas struct {
	frame *Frame
	// owned says that the frame was made for the canvas, and so may be drawn on.
	owned bool
}

// NewCanvas returns a canvas that starts as a frame, which is left as it is.
func NewCanvas(background *Frame) *Canvas { return &Canvas{frame: background} }

// Draw lays a layer in a part of the canvas with even corners, which is the layer's whole frame.
func (c *Canvas) Draw(layer Layer, cell image.Rectangle) {
	frame, at := layer.render(image.Rectangle{Max: cell.Size()})
	if frame == nil {
		return
	}
	if frame.Size() == c.frame.Size() && frame.Opaque() && layer.Opacity == 1 && layer.Blend == "" {
		c.frame, c.owned = frame, false
		return
	}
	area, under := frame.Bounds().Add(at).Add(cell.Min), c.frame.Resolved()
	if !c.owned {
		c.frame, c.owned = under.cloneExcept(area), true
	}
	if layer.Blend != "" {
		frame = frame.blended(under.SubFrame(area), layer.Blend)
	}
	c.frame.compositeOver(under, frame, area.Min, layer.Opacity)
}

// Frame returns what has been drawn.
func (c *Canvas) Frame() *Frame { return c.frame }

// Composite returns the frame with layers drawn over it, from the bottom up.
func (f *Frame) Composite(layers ...Layer) *Frame {
	canvas := NewCanvas(f)
	for _, layer := range layers {
		canvas.Draw(layer, f.Bounds())
	}
	return canvas.Frame()
}

// SideBySide draws two layers that between them fill a frame of a size. If both are opaque, so is the frame.
func SideBySide(size image.Point, a, b Layer) *Frame {
	w := a.Frame.Workspace()
	if a.Frame.Opaque() && b.Frame.Opaque() {
		return w.Solid(size, colourspace.RGB{}).Composite(a, b)
	}
	return w.Transparent(size).Composite(a, b)
}
