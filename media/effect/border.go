package effect

import (
	"caskfilm/media/draw"
	"caskfilm/media/raster"
)

var border = Definition{
	Kind:   "border",
	Does:   "Draws a line just inside the picture's edge.",
	Params: []Param{animated("width", ofShorter, 0, 0.006, 0.25), colour(draw.White)},
	paint: func(l *raster.Layer, m painting) {
		l.Crop = l.Visible()
		width, paint := m.pixels(l, "width"), m.colour()
		depth := func(p raster.Point) float64 { return -l.Crop.Distance(p, l.Radius) - width }
		l.Frame = l.Frame.Tinted(paint.RGB(), m.matte(l, raster.Affine{}, raster.Shape{
			Coverage:  func(p raster.Point) float64 { return paint.Opacity() * min(width, 1) * edgeCoverage(depth(p), 1) },
			Clearance: func(p raster.Point) float64 { return raster.BandClearance(depth(p), -0.5, 0.5) },
		}))
	},
}
