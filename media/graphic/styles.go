package graphic

import (
	"cmp"
	"maps"
	"slices"

	"caskfilm/media/draw"
	"caskfilm/media/effect"
	"caskfilm/media/raster"
)

// StyleName names a ready-made design for a title.
type StyleName string

// Slate stands in for a shot that has not been made.
const Slate StyleName = "slate"

type style struct {
	Design
	entrance, exit effect.Motion
	// leading is in ems, and second is the subtitle's share of the size.
	leading, second float64
	lines           int
	// arrange returns the title's art, and the rectangle by which it is placed.
	arrange func(parts) (draw.Art, raster.Rect)
}

var (
	amber = draw.Colour{R: 255, G: 190, B: 60, A: 255}
	night = draw.Colour{R: 14, G: 17, B: 24, A: 255}

	plainDesign = Design{
		Subtitle: new(""), Bold: new(true), Colour: &draw.White, Outline: &draw.None, Box: &draw.None,
		Shadow: new(draw.Black.Faded(0.6)), Accent: &draw.None, Ground: &draw.None, Position: "centre",
	}
)

var styles = map[StyleName]style{
	"title":       {Design{Size: 0.115}, "rise", effect.Fade, 1.12, 0.44, 3, stacked},
	"lower_third": {Design{Size: 0.056, Position: "bottom_left", Box: new(night.Faded(0.82)), Accent: &amber}, "wipe", effect.Fade, 1.2, 0.66, 2, plated},
	"end_card":    {Design{Size: 0.1, Ground: &night, Shadow: &draw.None, Accent: &amber}, "rise", effect.Fade, 1.12, 0.42, 3, stacked},
	"label":       {Design{Size: 0.058, Position: "top", Colour: &night, Box: &draw.White}, "pop", effect.Fade, 1.25, 0.7, 3, stacked},
	Slate:         {Design{Size: 0.062, Bold: new(false), Ground: &draw.Plain, Shadow: &draw.None, Accent: &amber}, effect.Fade, effect.Fade, 1.3, 0.62, 0, stacked},
	"plain":       {Design{Size: 0.06}, effect.Fade, effect.Fade, 1.25, 0.66, 0, stacked},
}

// StyleNames lists them all.
func StyleNames() []StyleName { return slices.Sorted(maps.Keys(styles)) }

func (n StyleName) style() style { return styles[cmp.Or(n, "title")] }

// Motions returns how a title of this style comes and goes.
func (n StyleName) Motions() (entrance, exit effect.Motion) {
	return n.style().entrance, n.style().exit
}

// parts are what a style arranges.
type parts struct {
	heading, second draw.Block
	ink             draw.Ink
	accent          draw.Colour
	align           float64
}

// column puts the subtitle a gap under the heading.
func (p parts) column(ink draw.Ink, gap float64) (draw.Art, raster.Rect) {
	size := raster.Point{X: max(p.heading.Size.X, p.second.Size.X), Y: p.heading.Size.Y}
	art := p.heading.Art(ink, raster.Point{X: (size.X - p.heading.Size.X) * p.align})
	if p.second.Lines != nil {
		ink.Colour = ink.Colour.Faded(0.88)
		art = append(art, p.second.Art(ink, raster.Point{X: (size.X - p.second.Size.X) * p.align, Y: size.Y + gap})...)
		size.Y += gap + p.second.Size.Y
	}
	return art, raster.Rect{Max: size}
}

// stacked has a short rule between the two lines, if there is an accent.
func stacked(p parts) (draw.Art, raster.Rect) {
	em, gap := p.heading.Em, 0.18
	if p.accent.A > 0 {
		gap = 0.7
	} else if p.ink.Box.A > 0 {
		gap = 0.35
	}
	art, extent := p.column(p.ink, gap*em)
	rule := raster.RectAt(raster.Point{X: (extent.Max.X - 0.9*em) * p.align, Y: p.heading.Size.Y + 0.28*em}, raster.Point{X: 0.9 * em, Y: 0.06 * em})
	if p.ink.Box.A > 0 {
		padding := draw.BoxPadding.Times(em)
		extent = raster.Rect{Min: extent.Min.Sub(padding), Max: extent.Max.Add(padding)}
	}
	return append(art, draw.Mark{Path: draw.Box(rule, em), Colour: p.accent}), extent
}

// plated puts both lines on one plate, with a bar down its side.
func plated(p parts) (draw.Art, raster.Rect) {
	em, ink := p.heading.Em, p.ink
	ink.Box = draw.None
	words, extent := p.column(ink, 0)
	plate := raster.Rect{Min: raster.Point{X: -0.6 * em, Y: -0.32 * em}, Max: extent.Max.Add(raster.Point{X: 0.6 * em, Y: 0.32 * em})}
	bar := raster.Rect{Min: plate.Min.Sub(raster.Point{X: 0.14 * em}), Max: raster.Point{X: plate.Min.X, Y: plate.Max.Y}}
	whole := raster.Rect{Min: bar.Min, Max: plate.Max}
	return append(draw.Art{{Path: draw.Box(whole, 0), Colour: p.ink.Box}, {Path: draw.Box(bar, 0), Colour: p.accent}}, words...), whole
}
