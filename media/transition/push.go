package transition

import (
	"caskfilm/media/anim"
	"caskfilm/media/raster"
)

var push = Definition{
	Kind: "push", Does: "The next picture pushes the last out.", Takes: direction,
	paint: func(from, to *raster.Frame, part float64, style Style) *raster.Frame {
		part = anim.EaseInOut.Of(part)
		return raster.SideBySide(from.Size(), style.shiftedLayer(from, part, 0), style.shiftedLayer(to, part, -1))
	},
}
