package typeset

import (
	"cmp"
	"math"
)

// extent is how far a line reaches from its baseline, in pixels before any shrinking.
type extent struct{ above, below, capHeight float64 }

func (e extent) height() float64 { return e.above + e.below }

func (s *setting) metricsOf(face Face) metrics {
	m, known := s.metrics[face]
	if !known {
		m = face.metrics()
		s.metrics[face] = m
	}
	return m
}

// extentOf is CSS's rule: each run shares its leading above and below its font, and the line holds them all on one baseline.
// Fonts that stand in count only when the line height is left to the fonts.
func (s *setting) extentOf(line textLine, lineCount int) extent {
	lineHeight := s.LineHeight
	if lineHeight > 0 && lineCount > 1 {
		lineHeight = max(cmp.Or(s.MultilineHeight, lineHeight), s.minLineHeight)
	}
	e := extent{above: math.Inf(-1), below: math.Inf(-1)}
	include := func(face Face, size float64) metrics {
		m := s.metricsOf(face)
		leading := m.lineGap
		if lineHeight > 0 {
			leading = lineHeight - m.ascent - m.descent
		}
		e.above = max(e.above, (m.ascent+leading/2)*size)
		e.below = max(e.below, (m.descent+leading/2)*size)
		return m
	}
	sameStyle := func(i int) bool { return s.styles[i] == s.styles[i-1] }
	for from := range stretches(line.from, max(line.to, line.from+1), sameStyle) {
		stack := s.styleAt(from)
		m := include(stack.base().face(stack.style), stack.style.Size)
		e.capHeight = max(e.capHeight, m.capHeight*stack.style.Size)
	}
	if lineHeight <= 0 {
		for _, run := range line.runs {
			i := run.Runes.Offset
			include(line.of.faces[i], s.styles[line.source(line.of.first+line.of.indexes[i])].style.Size)
		}
	}
	return e
}

// source is the character of the text that a glyph takes its style from. An ellipsis follows the one before it.
func (l textLine) source(index int) int { return max(min(index, l.to-1), l.from) }
