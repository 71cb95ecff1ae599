package effect

import (
	"math"
	"slices"

	"caskfilm/internal/fault"
	"caskfilm/media/anim"
	"caskfilm/media/draw"
	"caskfilm/media/raster"
)

// Redact is the kind that sits only on an asset, and acts before all else.
const Redact Kind = "redact"

var redact = Definition{
	Kind: Redact,
	Does: "Hides a box, whose top left is at x, y, in every use of an asset. Give asset_id, and fractions of that file's own picture. " +
		"An ellipse goes round the box, and padding and feather lie outside it. Only the solid style leaves nothing to recover.",
	Params: append(slices.Clone(areaParams),
		choice("style", "solid", "pixelate", "blur"),
		colour(draw.Black),
		choice("shape", "rectangle", "ellipse"),
		animated("padding", ofShorter, 0, 0, 1),
		fixed("feather", ofShorter, 0, 0, 0.5),
	),
	keepsCoverage: true,
	check: func(m Modifier) error {
		if m.overlapsPicture(Horizontal) && m.overlapsPicture(Vertical) {
			return nil
		}
		return fault.New(fault.OutOfRange, "the box is empty or wholly outside the picture, and so would hide nothing; x, y, width and height are fractions "+
			"of the picture, from 0 to 1. For a box that moves in from outside, give its keys in one call")
	},
	paint: paintRedaction,
}

// paintRedaction hides all of the padded box. An ellipse goes through its corners, and a feather lies outside that.
func paintRedaction(l *raster.Layer, m painting) {
	const squares = 5 // along the box's longer side
	side, round := m.frame().Max.MinSide(), m.text("shape") == "ellipse"
	box, feather := m.area().Outset(m.Bleed+side*m.number("padding")), side*m.number("feather")
	if round {
		box = box.SubRect(raster.Unit.Outset((math.Sqrt2 - 1) / 2))
	}
	// Colour is kept for each square of four pixels, so a soft edge starts beyond the squares that the box touches.
	const square = 2
	softEdge, reach := round || feather > 0, 0.0
	if softEdge {
		box, reach = box.Outset(square), max(feather, 1)
	}
	area := box.Outset(reach).RoundOut().Intersect(l.Frame.Bounds())
	if m.area().Empty() || area.Empty() {
		return
	}
	l.Frame = l.Frame.Resolved()
	cover, grain := l.Frame.Workspace().Solid(area.Size(), m.colour().RGB()), raster.PointOf(area.Size()).MaxSide()/squares
	if style := m.text("style"); style != "solid" {
		coarse := l.Frame.SubFrame(area).Pixelated(raster.Even(grain))
		if style == "blur" {
			coarse = coarse.Blurred(grain / 2)
		}
		cover = cover.Composite(raster.FullLayer(coarse))
	}
	if softEdge {
		within := raster.Translation(raster.PointOf(area.Min).Times(-1)).Bounds(box)
		cover = cover.Matted(l.Frame.Workspace().Matte(area.Size(), fadingOutside(within, round, reach)))
	}
	l.Frame = l.Frame.Composite(raster.NewLayer(cover, raster.RectOf(area), l.Frame.Size()))
}

// fadingOutside is a shape that wholly covers a box, or the ellipse in it, and fades to nothing within a distance of that.
func fadingOutside(box raster.Rect, round bool, reach float64) raster.Shape {
	outside := func(p raster.Point) float64 { return box.Distance(p, 0) / reach }
	if outer := box.Outset(reach); round {
		outside = func(p raster.Point) float64 {
			from, to := box.EllipseDistanceBound(p), outer.EllipseDistanceBound(p)
			if from <= 0 || to >= 0 {
				return math.Copysign(1, from)
			}
			return from / (from - to)
		}
	}
	return raster.Shape{
		Coverage: func(p raster.Point) float64 { return 1 - anim.EaseInOut.Of(min(max(outside(p), 0), 1)) },
		Clearance: func(p raster.Point) float64 {
			if round {
				return max(-box.EllipseDistanceBound(p), box.Outset(reach).EllipseDistanceBound(p))
			}
			return raster.BandClearance(box.Distance(p, 0), 0, reach)
		},
	}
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
	box, style := m.Box(0).Intersect(raster.Unit), other.value("style")
	if m.At("padding", 0) > other.At("padding", 0) { // which may reach into the picture from a box outside it
		return false
	}
	return box.Empty() || box.Intersect(other.Box(0).Outset(rounding)) == box && (style.Text == "solid" || style == m.value("style"))
}
