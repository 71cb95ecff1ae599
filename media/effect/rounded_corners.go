package effect

import "caskfilm/media/raster"

var corners = Definition{
	Kind:   "rounded_corners",
	Does:   "Rounds the picture's corners. A border after it follows them.",
	Params: []Param{animated("radius", ofShorter, 0, 0.025, 0.5)},
	paint: func(l *raster.Layer, m painting) {
		l.Crop, l.Radius = l.Visible(), m.pixels(l, "radius")
		// The straight edges are left to the layer, which keeps them exact as it moves.
		rounded := l.Crop.Outset(0.5)
		l.Frame = l.Frame.Matted(m.matte(l, raster.Affine{}, raster.Shape{
			Coverage:  func(p raster.Point) float64 { return edgeCoverage(rounded.Distance(p, l.Radius), 1) },
			Clearance: func(p raster.Point) float64 { return raster.BandClearance(rounded.Distance(p, l.Radius), -0.5, 0.5) },
		}))
	},
}
