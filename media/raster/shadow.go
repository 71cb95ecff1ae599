package raster

import (
	"image"

	"caskfilm/media/colourspace"
	"caskfilm/media/raster/kernel"
)

// Shadow is a picture's shape, blurred and moved, in one colour. Its lengths are in the picture's own pixels.
type Shadow struct {
	Colour         colourspace.RGB
	Opacity, Sigma float64
	Offset         Point
}

// DropShadow makes the layer's crop part of its picture, and puts a shadow under that.
func (l *Layer) DropShadow(shadow Shadow) {
	l.Crop = l.Visible()
	margin := min(3*shadow.Sigma+shadow.Offset.Length(), l.Crop.Size().MaxSide())
	l.enlarge(margin, func(picture *Frame, area image.Rectangle) *Frame { return picture.shadowed(shadow, area) })
}

// shadowed returns a rectangle that holds the frame, over its shadow.
func (f *Frame) shadowed(shadow Shadow, area image.Rectangle) *Frame {
	f = f.Resolved().withAlpha()
	w := f.Workspace()
	shade := matteOf(f.planes[A].padded(area.Sub(Rect{Min: shadow.Offset}.Round().Min)).blurred(shadow.Sigma))
	coded := YUVOf(shadow.Colour, w.space)
	paints := [allPlanes]int16{coded[Y], coded[U], coded[V], One, One}
	return f.mapped(func(i int, plane Plane) Plane {
		out, at := shade.of(i).blank(), area.Min.Div(-subsampling[i])
		nothing, paint := w.filled(out.W, 0), w.filled(out.W, coverage(float64(paints[i])/One*shadow.Opacity))
		alpha, cast := f.planes[alphaOf[i]], shade.of(i)
		for y := range out.H {
			own := y - at.Y
			covered := own >= 0 && own < plane.H
			if covered && plane.sameAsAbove(own) && alpha.sameAsAbove(own) && cast.sameAsAbove(y) {
				out.shareRowAbove(y)
				continue
			}
			kernel.Lerp(out.Row(y), nothing, paint, cast.Row(y))
			if covered {
				under := out.Row(y)[at.X:][:plane.W]
				kernel.Over(under, under, plane.Row(own), alpha.Row(own), One)
			}
		}
		return out
	})
}
