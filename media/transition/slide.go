package transition

import (
	"caskfilm/media/anim"
	"caskfilm/media/raster"
)

var slide = Definition{
	Kind: "slide", Does: "The next picture slides in over the last.", Takes: direction,
	paint: func(from, to *raster.Frame, part float64, style Style) *raster.Frame {
		part = anim.EaseInOut.Of(part)
		// What has been passed over is cut away, in case the next picture is transparent there.
		left := raster.FullLayer(from)
		left.Crop = left.Crop.Intersect(style.shiftedLayer(from, part, 0).Transform.Bounds(left.Crop))
		return raster.SideBySide(from.Size(), left, style.shiftedLayer(to, part, -1))
	},
}
