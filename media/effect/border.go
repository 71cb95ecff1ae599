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
		depth := func(p raster.Point) float64 { return -l.Edges.Distance(p, l.Radius) - width }
		l.Frame = l.Frame.Painted(paint.RGB(), m.matte(l, raster.Affine{}, raster.Shape{
			Cover:     func(p raster.Point) float64 { return paint.Opacity() * min(width, 1) * inside(depth(p), 1) },
			Clearance: func(p raster.Point) float64 { return raster.Band(depth(p), -0.5, 0.5) },
		}))
	},
}
