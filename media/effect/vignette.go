package effect

import (
	"math"

	"caskfilm/media/anim"
	"caskfilm/media/draw"
	"caskfilm/media/raster"
)

var vignette = Definition{
	Kind:   "vignette",
	Does:   "Darkens the frame towards its corners. Within `size` of the way to them, nothing changes.",
	Params: []Param{animated("amount", amount, 0, 0.4, 1), animated("size", amount, 0, 0.4, 0.95), colour(draw.Black)},
	solid:  true,
	paint: func(l *raster.Layer, m moment) {
		centre, strength, clear := m.frame().Centre(), m.number("amount"), m.number("size")
		l.Frame = l.Frame.Painted(m.colour().RGB(), m.matte(l, func(p raster.Point) float64 {
			outwards := l.Place.Of(p).Sub(centre).Div(centre).Length() / math.Sqrt2
			return strength * anim.EaseInOut.Of((outwards-clear)/(1-clear))
		}))
	},
}
