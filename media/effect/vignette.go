package effect

import (
	"math"

	"caskfilm/media/anim"
	"caskfilm/media/draw"
	"caskfilm/media/raster"
)

var vignette = Definition{
	Kind:          "vignette",
	Does:          "Darkens the frame towards its corners. Within `size` of the way to them, nothing changes.",
	Params:        []Param{animated("amount", amount, 0, 0.4, 1), animated("size", amount, 0, 0.4, 0.95), colour(draw.Black)},
	keepsCoverage: true,
	paint: func(l *raster.Layer, m painting) {
		centre, strength, clear := m.frame().Centre(), m.number("amount"), m.number("size")
		outwards := func(p raster.Point) float64 {
			return l.Transform.Apply(p).Sub(centre).Div(centre).Length() / math.Sqrt2
		}
		// It takes at least so many of the layer's pixels to go from the middle to the corners' ellipse.
		pixels := centre.MinSide() * math.Sqrt2 / l.Transform.AxisScales().MaxSide()
		l.Frame = l.Frame.Tinted(m.colour().RGB(), m.matte(l, l.Transform, raster.Shape{
			Coverage:  func(p raster.Point) float64 { return strength * anim.EaseInOut.Of((outwards(p)-clear)/(1-clear)) },
			Clearance: func(p raster.Point) float64 { return raster.BandClearance(outwards(p), clear, 1) * pixels },
			Softness:  (1 - clear) * pixels,
		}))
	},
}
