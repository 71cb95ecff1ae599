package effect

import (
	"slices"

	"caskfilm/internal/draw"
	"caskfilm/internal/raster"
)

// Redact is the kind that sits only on an asset, and acts before all else.
const Redact Kind = "redact"

var redact = Definition{
	Kind: Redact,
	Does: "Hides a box, whose top left is at x, y, in every use of an asset. Give asset_id, and fractions of that file's own picture. " +
		"Only the solid style leaves nothing to recover.",
	Params: append(slices.Clone(areaParams), choice("style", "solid", "pixelate", "blur"), colour(draw.Black)),
	solid:  true,
	paint: func(l *raster.Layer, m moment) {
		const squares = 5 // along the box's longer side
		area := m.area().Grown(m.Bleed).Outer().Intersect(l.Frame.Bounds())
		if m.area().Empty() || area.Empty() {
			return
		}
		cover, side := raster.Solid(area.Size(), m.colour().RGB()), raster.PointOf(area.Size()).Longer()/squares
		if style := m.text("style"); style != "solid" {
			coarse := l.Frame.Part(area).Pixelated(raster.Even(side))
			if style == "blur" {
				coarse = coarse.Blurred(side / 2)
			}
			under := raster.Canvas{Size: area.Size(), Ground: new(m.colour().RGB())}
			under.Draw(raster.Whole(coarse), coarse.Bounds())
			cover = under.Frame()
		}
		l.Frame = l.Frame.Clone()
		l.Frame.Paste(cover, area.Min)
	},
}
