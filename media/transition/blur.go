package transition

import (
	"caskfilm/media/anim"
	"caskfilm/media/raster"
)

var blur = Definition{
	Kind: "blur", Does: "Goes out of focus, and comes back on the next picture.",
	paint: func(from, to *raster.Frame, part float64, _ Style) *raster.Frame {
		const widest = 0.035
		sigma := widest * raster.PointOf(from.Size()).MinSide() * anim.EaseInOut.Of(2*min(part, 1-part))
		return raster.Mix(from, to, anim.EaseInOut.Of(2*part-0.5)).Blurred(sigma)
	},
}
