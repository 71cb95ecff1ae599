package transition

import (
	"caskfilm/media/anim"
	"caskfilm/media/raster"
)

var iris = Definition{
	Kind: "iris", Does: "A circle opens from the middle.",
	paint: func(from, to raster.Frame, part float64, _ Style) raster.Frame {
		centre := raster.RectOf(from.Bounds()).Centre()
		return sweep(from, to, anim.EaseInOut.Of(part), centre.Length(), func(p raster.Point) float64 { return p.Sub(centre).Length() })
	},
}
