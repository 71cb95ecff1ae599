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
		left := raster.Whole(from)
		left.Edges = left.Edges.Intersect(style.moved(from, part, 0).Place.Bounds(left.Edges))
		return raster.Abutted(from.Size(), left, style.moved(to, part, -1))
	},
}
