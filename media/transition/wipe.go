package transition

import (
	"caskfilm/media/anim"
	"caskfilm/media/raster"
)

var wipe = Definition{
	Kind: "wipe", Does: "An edge crosses the frame.", Takes: direction,
	paint: func(from, to raster.Frame, part float64, style Style) raster.Frame {
		size, heading := raster.PointOf(from.Size()), style.heading()
		length := heading.Mul(size).Length()
		return sweep(from, to, anim.EaseInOut.Of(part), length, func(p raster.Point) float64 {
			p = p.Sub(size.Times(0.5)).Mul(heading)
			return p.X + p.Y + length/2
		})
	},
}
