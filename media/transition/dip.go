package transition

import (
	"cmp"

	"caskfilm/media/draw"
	"caskfilm/media/raster"
)

var dip = Definition{
	Kind: "dip", Does: "Fades to a colour and up again.", Takes: colour,
	paint: func(from, to *raster.Frame, part float64, style Style) *raster.Frame {
		// The colour is held for a moment, so that some frame has it alone.
		const held = 0.1
		if part > 0.5 {
			from, part = to, 1-part
		}
		return raster.Mix(from, from.Workspace().Solid(from.Size(), cmp.Or(style.Colour, &draw.Black).RGB()), min(2*part/(1-held), 1))
	},
}
