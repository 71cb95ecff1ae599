package effect

import (
	"caskfilm/media/draw"
	"caskfilm/media/raster"
)

var border = Definition{
	Kind:   "border",
	Does:   "Draws a line just inside the picture's edge.",
	Params: []Param{animated("width", ofShorter, 0, 0.006, 0.25), colour(draw.White)},
	paint: func(l *raster.Layer, m moment) {
		l.Edges = l.Body()
		width, paint := m.pixels(l, "width"), m.colour()
		l.Frame = l.Frame.Painted(paint.RGB(), m.matte(l, func(p raster.Point) float64 {
			return paint.Opacity() * min(width, 1) * inside(-l.Edges.Distance(p, l.Radius)-width, 1)
		}))
	},
}
