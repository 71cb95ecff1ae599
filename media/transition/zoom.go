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
			return frame.Resampled(whole.SubRect(raster.Unit.Outset(-margin)), frame.Size())
		}
		mixed := anim.EaseInOut.Of(2*part - 0.5)
		if mixed < 1 {
			from = closer(from, part)
		}
		if mixed > 0 {
			to = closer(to, 1-part)
		}
		return raster.Mix(from, to, mixed)
	},
}
