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
	// leading is in ems, and subtitleScale is the subtitle's share of the size.
	leading, subtitleScale float64
	maxLines               int
	// arrange returns the title's shapes, and the rectangle by which it is placed.
	arrange func(titleParts) (draw.DisplayList, raster.Rect)
}

var (
	amber     = draw.Colour{R: 255, G: 190, B: 60, A: 255}
	nearBlack = draw.Colour{R: 14, G: 17, B: 24, A: 255}

	defaultDesign = Design{
		Subtitle: new(""), Bold: new(true), Colour: &draw.White, Outline: &draw.None, Box: &draw.None,
		Shadow: new(draw.Black.Faded(0.6)), Accent: &draw.None, Background: &draw.None, Position: "centre",
	}
)

var styles = map[StyleName]style{
	"title": {
		Design:   Design{Size: 0.115},
		entrance: "rise", exit: effect.Fade, leading: 1.12, subtitleScale: 0.44, maxLines: 3, arrange: arrangeStacked,
	},
	"lower_third": {
		Design:   Design{Size: 0.056, Position: "bottom_left", Box: new(nearBlack.Faded(0.82)), Accent: &amber},
		entrance: "wipe", exit: effect.Fade, leading: 1.2, subtitleScale: 0.66, maxLines: 2, arrange: arrangeOnPlate,
	},
	"end_card": {
		Design:   Design{Size: 0.1, Background: &nearBlack, Shadow: &draw.None, Accent: &amber},
		entrance: "rise", exit: effect.Fade, leading: 1.12, subtitleScale: 0.42, maxLines: 3, arrange: arrangeStacked,
	},
	"label": {
		Design:   Design{Size: 0.058, Position: "top", Colour: &nearBlack, Box: &draw.White},
		entrance: "pop", exit: effect.Fade, leading: 1.25, subtitleScale: 0.7, maxLines: 3, arrange: arrangeStacked,
	},
	Slate: {
		Design:   Design{Size: 0.062, Bold: new(false), Background: &draw.SlateColour, Shadow: &draw.None, Accent: &amber},
		entrance: effect.Fade, exit: effect.Fade, leading: 1.3, subtitleScale: 0.62, arrange: arrangeStacked,
	},
	"plain": {
		Design:   Design{Size: 0.06},
		entrance: effect.Fade, exit: effect.Fade, leading: 1.25, subtitleScale: 0.66, arrange: arrangeStacked,
	},
}

// StyleNames lists them all.
func StyleNames() []StyleName { return slices.Sorted(maps.Keys(styles)) }

func (n StyleName) style() style { return styles[cmp.Or(n, "title")] }

// Motions returns how a title of this style comes and goes.
func (n StyleName) Motions() (entrance, exit effect.Motion) {
	return n.style().entrance, n.style().exit
}

// titleParts are what a style arranges.
type titleParts struct {
	heading, subtitle draw.Block
	paint             draw.TextPaint
	accent            draw.Colour
	align             float64
}

// column puts the subtitle a gap under the heading.
func (p titleParts) column(paint draw.TextPaint, gap float64) (draw.DisplayList, raster.Rect) {
	size := raster.Point{X: max(p.heading.Size.X, p.subtitle.Size.X), Y: p.heading.Size.Y}
	shapes := p.heading.Shapes(paint, raster.Point{X: (size.X - p.heading.Size.X) * p.align})
	if p.subtitle.Lines != nil {
		paint.Colour = paint.Colour.Faded(0.88)
		shapes = append(shapes, p.subtitle.Shapes(paint, raster.Point{X: (size.X - p.subtitle.Size.X) * p.align, Y: size.Y + gap})...)
		size.Y += gap + p.subtitle.Size.Y
	}
	return shapes, raster.Rect{Max: size}
}

// arrangeStacked has a short rule between the two lines, if there is an accent.
func arrangeStacked(p titleParts) (draw.DisplayList, raster.Rect) {
	em, gap := p.heading.FontSize, 0.18
	if p.accent.A > 0 {
		gap = 0.7
	} else if p.paint.Box.A > 0 {
		gap = 0.35
	}
	shapes, extent := p.column(p.paint, gap*em)
	corner := raster.Point{X: (extent.Max.X - 0.9*em) * p.align, Y: p.heading.Size.Y + 0.28*em}
	rule := raster.RectAt(corner, raster.Point{X: 0.9 * em, Y: 0.06 * em})
	if p.paint.Box.A > 0 {
		padding := draw.BoxPadding.Times(em)
		extent = raster.Rect{Min: extent.Min.Sub(padding), Max: extent.Max.Add(padding)}
	}
	return append(shapes, draw.Shape{Path: draw.Box(rule, em), Colour: p.accent}), extent
}

// arrangeOnPlate puts both lines on one plate, with a bar down its side.
func arrangeOnPlate(p titleParts) (draw.DisplayList, raster.Rect) {
	em, paint := p.heading.FontSize, p.paint
	paint.Box = draw.None
	words, extent := p.column(paint, 0)
	plate := raster.Rect{Min: raster.Point{X: -0.6 * em, Y: -0.32 * em}, Max: extent.Max.Add(raster.Point{X: 0.6 * em, Y: 0.32 * em})}
	bar := raster.Rect{Min: plate.Min.Sub(raster.Point{X: 0.14 * em}), Max: raster.Point{X: plate.Min.X, Y: plate.Max.Y}}
	whole := raster.Rect{Min: bar.Min, Max: plate.Max}
	backing := draw.DisplayList{{Path: draw.Box(whole, 0), Colour: p.paint.Box}, {Path: draw.Box(bar, 0), Colour: p.accent}}
	return append(backing, words...), whole
}
