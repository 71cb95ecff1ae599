package typeset

import (
	"iter"
	"math"
	"slices"
	"unicode"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/shaping"
)

// Breaks says where a line may end.
type Breaks = shaping.LineBreakPolicy

const (
	// BetweenWords lets a long word overflow.
	BetweenWords = shaping.Never
	// InsideWords breaks a word that is longer than a line.
	InsideWords = shaping.WhenNecessary
)

// ShapedLine is a line that has no size or place yet. Its lengths are in shaping units.
type ShapedLine struct {
	Width float64
	of    *Paragraph
	// runs stand from left to right.
	runs []shaping.Output
}

// ShapedGlyph is a glyph of such a line.
type ShapedGlyph struct {
	Face Face
	ID   font.GID
	// Offset is from the pen, which then moves on by Advance.
	Offset  Point
	Advance float64
	// Rune is the first character that it stands for, and Index is that one's number in the text.
	Rune  rune
	Index int
}

// Glyphs goes from left to right.
func (l ShapedLine) Glyphs() iter.Seq[ShapedGlyph] {
	return func(yield func(ShapedGlyph) bool) {
		for _, run := range l.runs {
			for _, shaped := range run.Glyphs {
				i := shaped.TextIndex()
				glyph := ShapedGlyph{
					Face: l.of.faces[i], ID: shaped.GlyphID, Advance: units(shaped.Advance),
					Offset: Point{X: units(shaped.XOffset), Y: -units(shaped.YOffset)},
					Rune:   l.of.runes[i], Index: l.of.first + l.of.indexes[i],
				}
				if !yield(glyph) {
					return
				}
			}
		}
	}
}

// Missing reports whether a glyph shows as a box, or as nothing, in place of its character.
func (g ShapedGlyph) Missing(drawn bool) bool {
	blank := !drawn && g.Advance != 0 // a selector leaves an empty glyph in its cluster
	return (g.ID == 0 || blank) && isVisible(g.Rune)
}

// span returns the numbers in the text of its first character, and of the one after its last.
func (l ShapedLine) span() (from, to int) {
	if len(l.runs) == 0 {
		return l.of.first, l.of.first
	}
	from = len(l.of.runes)
	for _, run := range l.runs {
		from, to = min(from, run.Runes.Offset), max(to, run.Runes.Offset+run.Runes.Count)
	}
	return l.of.first + l.of.indexes[from], l.of.first + l.of.indexes[to-1] + 1
}

// Widest is the width of the longest of some lines.
func Widest(lines []ShapedLine) (width float64) {
	for _, l := range lines {
		width = max(width, l.Width)
	}
	return width
}

// Wrap fills each line in turn, up to a width in shaping units.
func (p *Paragraph) Wrap(width float64, breaks Breaks) (lines []ShapedLine) {
	if len(p.runs) == 0 {
		return []ShapedLine{{of: p}}
	}
	runs, whole := slices.Clone(p.runs), 0.0
	for i := range runs {
		runs[i].Glyphs = slices.Clone(runs[i].Glyphs) // the space at a line's end loses its width
		whole += units(runs[i].Advance)
	}
	wrapped := []shaping.Line{runs}
	if whole > math.Floor(width) {
		config := shaping.WrapConfig{Direction: p.direction, BreakPolicy: breaks, DisableTrailingWhitespaceTrim: true}
		wrapped, _ = new(shaping.LineWrapper).WrapParagraph(config, int(width), p.runes, shaping.NewSliceIterator(runs))
	}
	for _, runs := range wrapped {
		p.trimTrailingSpace(runs)
		l := ShapedLine{of: p, runs: p.visualOrder(runs)}
		for _, run := range runs {
			l.Width += units(run.Advance)
		}
		lines = append(lines, l)
	}
	return lines
}

// Balance wraps into as few lines as fit, but of like lengths, so that no word is left alone on the last.
func (p *Paragraph) Balance(width float64, breaks Breaks) []ShapedLine {
	best := p.Wrap(width, breaks)
	for narrow, wide := width/2, width; len(best) > 1 && wide-narrow > UnitsPerEm/4; {
		if try := p.Wrap((narrow+wide)/2, breaks); len(try) == len(best) && Widest(try) <= Widest(best) {
			best, wide = try, (narrow+wide)/2
		} else {
			narrow = (narrow + wide) / 2
		}
	}
	return best
}

// trimTrailingSpace takes the width out of a space that is read last in a line. The wrapper would take it from one that stands last.
func (p *Paragraph) trimTrailingSpace(runs []shaping.Output) {
	if len(runs) == 0 {
		return
	}
	last := &runs[len(runs)-1]
	end := last.Runes.Offset + last.Runes.Count - 1
	for i, glyph := range last.Glyphs {
		if glyph.TextIndex() == end && unicode.IsSpace(p.runes[end]) {
			last.Glyphs[i].Advance = 0
		}
	}
	last.RecomputeAdvance()
}

// visualOrder is rule L2 of the bidirectional algorithm. The wrapper's own order knows two levels, and so misplaces
// a number inside Arabic inside English.
func (p *Paragraph) visualOrder(runs []shaping.Output) []shaping.Output {
	runs = slices.Clone(runs)
	for level := p.deepest; level > 0; level-- {
		for from, to := 0, 0; from < len(runs); from = to + 1 {
			for to = from; to < len(runs) && p.levels[runs[to].Runes.Offset] >= level; {
				to++
			}
			slices.Reverse(runs[from:to])
		}
	}
	return runs
}
