package transition

import (
	"caskfilm/internal/raster"
	"caskfilm/timeline/effect"
)

var iris = Definition{
	Kind: "iris", Does: "A circle opens from the middle.",
	paint: func(from, to raster.Frame, part float64, _ Style) raster.Frame {
		centre := raster.RectOf(from.Bounds()).Centre()
		return sweep(from, to, effect.EaseInOut.Of(part), centre.Length(), func(p raster.Point) float64 { return p.Sub(centre).Length() })
	},
}
