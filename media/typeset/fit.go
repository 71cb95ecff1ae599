package typeset

import (
	"math"
	"slices"
	"unicode"

	"github.com/go-text/typesetting/di"
	"github.com/rivo/uniseg"
)

// textLine is a shaped line, and the characters of the text that it shows.
type textLine struct {
	ShapedLine
	from, to int
	// elided is set if an ellipsis follows them.
	elided bool
}

// pixels is how many a shaping unit takes at a scale.
func (s *setting) pixels(scale float64) float64 { return s.em * scale / UnitsPerEm }

// room is a line's width in shaping units. It has one to spare, so that text fits the width that it was measured to have.
func (s *setting) room(scale float64) float64 {
	if s.MaxSize.X <= 0 {
		return math.Inf(1)
	}
	return s.MaxSize.X/s.pixels(scale) + 1
}

func (s *setting) wrap(wrap func(*Paragraph, float64, Breaks) []ShapedLine, scale float64, breaks Breaks) (lines []textLine) {
	for _, paragraph := range s.paragraphs {
		for _, shaped := range wrap(paragraph, s.room(scale), breaks) {
			from, to := shaped.span()
			lines = append(lines, textLine{ShapedLine: shaped, from: from, to: to})
		}
	}
	return lines
}

func (s *setting) fits(scale float64) bool {
	const rounding = 1e-6
	lines, height := s.wrap((*Paragraph).Wrap, scale, BetweenWords), 0.0
	for _, line := range lines {
		if line.Width > math.Floor(s.room(scale)) { // as the wrapper rounds it, which would otherwise break a word
			return false
		}
		height += s.extentOf(line, len(lines)).height() * scale
	}
	tooMany := s.MaxLines > 0 && len(lines) > max(s.MaxLines, len(s.paragraphs))
	return !tooMany && (s.MaxSize.Y <= 0 || height <= s.MaxSize.Y+rounding)
}

// largestFit is the scale that the text shrinks to.
func (s *setting) largestFit() float64 {
	const minScale, halvings = 0.02, 14
	if s.fits(1) {
		return 1
	}
	small, large := minScale, 1.0
	for range halvings {
		if middle := (small + large) / 2; s.fits(middle) {
			small = middle
		} else {
			large = middle
		}
	}
	return small
}

func (s *setting) breakLines(scale float64) (lines []textLine, truncated bool) {
	lines = s.wrap((*Paragraph).Wrap, scale, InsideWords)
	if s.MaxLines > 0 && len(lines) > s.MaxLines {
		lines = lines[:s.MaxLines]
		last := &lines[len(lines)-1]
		if truncated = Visible(string(s.runes[last.to:])); truncated {
			*last = s.elide(*last, s.room(scale))
		}
		return lines, truncated
	}
	if s.Balance && len(lines) > len(s.paragraphs) {
		if balanced := s.wrap((*Paragraph).Balance, scale, BetweenWords); len(balanced) == len(lines) && s.within(balanced, scale) {
			return balanced, false
		}
	}
	return lines, false
}

func (s *setting) within(lines []textLine, scale float64) bool {
	return !slices.ContainsFunc(lines, func(line textLine) bool { return line.Width > s.room(scale) })
}

// elide ends a line with an ellipsis, in place of as few letters as will make room for it.
func (s *setting) elide(line textLine, room float64) textLine {
	ends := []int{line.from}
	for end, letters := line.from, uniseg.NewGraphemes(string(s.runes[line.from:line.to])); letters.Next(); {
		end += len(letters.Runes())
		if !unicode.IsSpace(s.runes[end-1]) {
			ends = append(ends, end)
		}
	}
	for i := len(ends) - 1; ; i-- {
		to := ends[i]
		words := append(slices.Clone(s.runes[line.from:to]), '…')
		styles := append(slices.Clone(s.styles[line.from:to]), s.styleAt(max(to-1, line.from)))
		shaped := shape(words, styles, line.from, line.of.direction == di.DirectionRTL).Wrap(math.Inf(1), BetweenWords)[0]
		if shaped.Width <= room || i == 0 {
			return textLine{ShapedLine: shaped, from: line.from, to: to, elided: true}
		}
	}
}

func (s *setting) styleAt(i int) *fontStack {
	if i < len(s.styles) {
		return s.styles[i]
	}
	return s.lastStyle
}
