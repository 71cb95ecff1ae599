package typeset

import (
	"slices"
	"strings"
	"unicode"

	"github.com/go-text/typesetting/di"

	"caskfilm/media/raster"
	"caskfilm/media/vector"
)

// Block is text that has been set, with its top left at the origin. It is as wide as its widest line.
type Block struct {
	Size Point
	// Scale is less than 1 if it was shrunk to fit.
	Scale float64
	Lines []Line
	// Glyphs are those that show, from left to right and line by line.
	Glyphs []Glyph
	// Rules are underlines and strikes.
	Rules []Rule
	// Letters and Words are boxes as tall as their lines, in the order of reading. Spaces are neither.
	Letters, Words []Rect
	// Ink holds all that is drawn.
	Ink Rect
	// Missing lists the characters that no font has. They show as boxes.
	Missing []rune
	// Truncated is set if some of the text gave way to an ellipsis.
	Truncated bool
}

// Line is a line of a block.
type Line struct {
	Box Rect
	// Baseline is from the block's top, and CapHeight is above that.
	Baseline, CapHeight float64
	Text                string
	RightToLeft         bool
}

// Part says what something belongs to, by numbers in the text's Runs and in the block's Letters, Words and Lines.
// A letter is what a reader takes for one, with its accents. A ligature belongs to its first.
type Part struct{ Run, Letter, Word, Line int }

// Glyph is an outline, or else a picture.
type Glyph struct {
	// Path is in ems from the origin, with y downwards, and is filled by the nonzero rule. Like glyphs share one.
	Path    *vector.Path
	Picture *Picture
	// Origin is on the baseline, and Size is the em.
	Origin Point
	Size   float64
	Part
}

// Transform maps the glyph's ems to the block's pixels.
func (g Glyph) Transform() vector.Affine {
	return vector.Affine{XX: g.Size, X: g.Origin.X, YY: g.Size, Y: g.Origin.Y}
}

// Rule is the piece of an underline or a strike that one line has of one run. It belongs to its leftmost letter.
type Rule struct {
	Box Rect
	Part
}

// placer puts lines into a block.
type placer struct {
	*setting
	block *Block
	scale float64
	parts []Part
}

func (s *setting) place(lines []textLine, scale float64) *Block {
	b := &Block{Scale: scale}
	last := lines[len(lines)-1]
	shown := s.runes[:last.to:last.to]
	if last.elided {
		shown = append(shown, '…')
	}
	p := placer{setting: s, block: b, scale: scale}
	var letters, words int
	p.parts, letters, words = numberParts(shown)
	b.Letters, b.Words, b.Glyphs = make([]Rect, letters), make([]Rect, words), make([]Glyph, 0, letters)
	for _, line := range lines {
		b.Size.X = max(b.Size.X, line.Width*s.pixels(scale))
	}
	for _, line := range lines {
		extent := s.extentOf(line, len(lines))
		size := Point{X: line.Width * s.pixels(scale), Y: extent.height() * scale}
		b.Lines = append(b.Lines, Line{
			Box:      raster.RectAt(Point{X: (b.Size.X - size.X) * float64(s.Align), Y: b.Size.Y}, size),
			Baseline: b.Size.Y + extent.above*scale, CapHeight: extent.capHeight * scale,
			Text: s.textOf(line), RightToLeft: line.of.direction == di.DirectionRTL,
		})
		b.Size.Y += size.Y
		p.placeGlyphs(line)
	}
	for i := 1; i < len(b.Letters); i++ {
		if b.Letters[i] == (Rect{}) { // it is inside a ligature
			b.Letters[i] = b.Letters[i-1]
		}
	}
	return b
}

func (s *setting) textOf(line textLine) string {
	text := strings.TrimRightFunc(string(s.runes[line.from:line.to]), unicode.IsSpace)
	if line.elided {
		return text + "…"
	}
	return text
}

// placeGlyphs fills the block's last line.
func (p *placer) placeGlyphs(shaped textLine) {
	b, pixels := p.block, p.pixels(p.scale)
	number := len(b.Lines) - 1
	line := b.Lines[number]
	pen := Point{X: line.Box.Min.X, Y: line.Baseline}
	for glyph := range shaped.Glyphs() {
		source := shaped.source(glyph.Index)
		part, size := p.parts[glyph.Index], p.styles[source].style.Size*p.scale
		part.Run, part.Line = p.runOf[source], number
		cell := Rect{Min: Point{X: pen.X, Y: line.Box.Min.Y}, Max: Point{X: pen.X + glyph.Advance*pixels, Y: line.Box.Max.Y}}

		form := p.fonts.formOf(glyphKey{face: glyph.Face, id: glyph.ID})
		if glyph.Missing(form.drawn) && !slices.Contains(b.Missing, glyph.Rune) {
			b.Missing = append(b.Missing, glyph.Rune)
		}
		boxedControl := glyph.ID == 0 && !isVisible(glyph.Rune)
		shows := (form.path != nil || form.picture != nil) && !boxedControl && len(b.Letters) > 0
		if shows {
			placed := Glyph{Path: form.path, Picture: form.picture, Origin: pen.Add(glyph.Offset.Times(pixels)), Size: size, Part: part}
			b.Glyphs = append(b.Glyphs, placed)
			grow(&b.Ink, placed.Transform().Bounds(form.bounds))
		}
		if shows || isVisible(glyph.Rune) {
			grow(&b.Letters[part.Letter], cell)
			grow(&b.Words[part.Word], cell)
		}
		p.decorate(cell, pen.Y, p.styles[source], part)
		pen.X = cell.Max.X
	}
}

// decorate draws a run's rules along one glyph.
func (p *placer) decorate(cell Rect, baseline float64, stack *fontStack, part Part) {
	run, b := p.Runs[part.Run], p.block
	if !run.Underline && !run.Strike || cell.Empty() || len(b.Letters) == 0 {
		return
	}
	size, m := stack.style.Size*p.scale, p.metricsOf(stack.base().face(stack.style))
	extend := func(s stripe) {
		box := cell
		box.Min.Y = baseline - s.top*size
		box.Max.Y = box.Min.Y + s.thickness*size
		grow(&b.Ink, box)
		for i := max(len(b.Rules)-2, 0); i < len(b.Rules); i++ {
			if before := &b.Rules[i]; before.Run == part.Run && before.Box.Min.Y == box.Min.Y && before.Box.Max.X == box.Min.X {
				before.Box.Max.X = box.Max.X
				return
			}
		}
		b.Rules = append(b.Rules, Rule{Box: box, Part: part})
	}
	if run.Underline {
		extend(m.underline)
	}
	if run.Strike {
		extend(m.strike)
	}
}

// grow makes a box, which may be unset, hold another.
func grow(box *Rect, other Rect) {
	if *box == (Rect{}) {
		*box = other
	}
	*box = raster.BoundingBox(box.Min, box.Max, other.Min, other.Max)
}
