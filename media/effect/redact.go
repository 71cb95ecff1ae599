package effect

import (
	"slices"

	"caskfilm/internal/fault"
	"caskfilm/media/draw"
	"caskfilm/media/raster"
)

// Redact is the kind that sits only on an asset, and acts before all else.
const Redact Kind = "redact"

var redact = Definition{
	Kind: Redact,
	Does: "Hides a box, whose top left is at x, y, in every use of an asset. Give asset_id, and fractions of that file's own picture. " +
		"Only the solid style leaves nothing to recover.",
	Params:        append(slices.Clone(areaParams), choice("style", "solid", "pixelate", "blur"), colour(draw.Black)),
	keepsCoverage: true,
	check: func(m Modifier) error {
		if m.overlapsPicture(Horizontal) && m.overlapsPicture(Vertical) {
			return nil
		}
		return fault.New(fault.OutOfRange, "the box is empty or wholly outside the picture, and so would hide nothing; x, y, width and height are fractions "+
			"of the picture, from 0 to 1. For a box that moves in from outside, give its keys in one call")
	},
	paint: func(l *raster.Layer, m painting) {
		const squares = 5 // along the box's longer side
		area := m.area().Outset(m.Bleed).RoundOut().Intersect(l.Frame.Bounds())
		if m.area().Empty() || area.Empty() {
			return
		}
		l.Frame = l.Frame.Resolved()
		cover, side := l.Frame.Workspace().Solid(area.Size(), m.colour().RGB()), raster.PointOf(area.Size()).MaxSide()/squares
		if style := m.text("style"); style != "solid" {
			coarse := l.Frame.SubFrame(area).Pixelated(raster.Even(side))
			if style == "blur" {
				coarse = coarse.Blurred(side / 2)
			}
			cover = cover.Composite(raster.FullLayer(coarse))
		}
		l.Frame = l.Frame.Composite(raster.NewLayer(cover, raster.RectOf(area), l.Frame.Size()))
	},
}

// Redactions returns those that are switched on.
func (s Stack) Redactions() Stack {
	return s.Keep(func(m Modifier) bool { return m.Kind == Redact && !m.Off })
}

// HasRedaction reports whether there is one, on or off.
func (s Stack) HasRedaction() bool {
	return slices.ContainsFunc(s, func(m Modifier) bool { return m.Kind == Redact })
}

// Within reports whether a redaction without keys would hide nothing that another does not.
func (m Modifier) Within(other Modifier) bool {
	const rounding = 1e-5
	box, style := m.box(0).Intersect(raster.Unit), other.value("style")
	return box.Empty() || box.Intersect(other.box(0).Outset(rounding)) == box && (style.Text == "solid" || style == m.value("style"))
}
