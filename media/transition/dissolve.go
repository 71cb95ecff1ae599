package transition

import "caskfilm/media/raster"

var dissolve = Definition{
	Kind: "dissolve", Does: "One picture fades into the other.",
	paint: func(from, to *raster.Frame, part float64, _ Style) *raster.Frame { return raster.Mix(from, to, part) },
}
