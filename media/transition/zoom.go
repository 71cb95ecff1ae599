package transition

import (
	"caskfilm/media/anim"
	"caskfilm/media/raster"
)

var zoom = Definition{
	Kind: "zoom", Does: "Rushes into one picture and out of the next.",
	paint: func(from, to *raster.Frame, part float64, _ Style) *raster.Frame {
		closer := func(frame *raster.Frame, by float64) *raster.Frame {
			whole, margin := raster.RectOf(frame.Bounds()), (1-1/(1+2*by*by))/2
			return frame.Stretched(whole.Part(raster.Rect{Min: raster.Point{X: margin, Y: margin}, Max: raster.Point{X: 1 - margin, Y: 1 - margin}}), frame.Size())
		}
		return raster.Mix(closer(from, part), closer(to, 1-part), anim.EaseInOut.Of(2*part-0.5))
	},
}
