// Package typeset finds fonts, shapes text in any script, breaks it into lines and places its glyphs.
package typeset

import (
	"slices"
	"unicode/utf8"

	"caskfilm/internal/fault"
	"caskfilm/media/raster"
)

type (
	// Point is in pixels.
	Point = raster.Point
	// Rect has edges that may lie within pixels.
	Rect = raster.Rect
)

// Align is where lines stand in a block: 0 at its left, 1 at its right.
type Align float64

const (
	Left   Align = 0
	Centre Align = 0.5
	Right  Align = 1
)

// Style is how a run is set.
type Style struct {
	Typeface
	// Size is the em, in pixels. It also sets a font's optical size.
	Size float64
	// LetterSpacing is in ems. As in CSS it follows each letter, and turns ligatures off. Joined scripts take none.
	LetterSpacing float64
	// Tabular makes all digits as wide as one another.
	Tabular bool
	// NoLigatures is for letters that move one by one, or whose spacing passes through 0.
	NoLigatures       bool
	Underline, Strike bool
}

// Run is words in one style. Neighbours whose letters are set alike are kerned and joined as if they were one.
type Run struct {
	Text string
	Style
}

// Text is runs to set. Spaces and new lines are kept as they are typed, and nothing is markup.
type Text struct {
	Runs []Run
	// LineHeight is times each run's size. At 0 it is the fonts' own, as CSS's normal is.
	LineHeight float64
	// MultilineHeight, unless it is 0, takes its place where there are several lines.
	MultilineHeight float64
	Align           Align
	// MaxSize is the space for it, with 0 for no limit. Lines wrap at its width. Its height matters only to Shrink.
	MaxSize Point
	// MaxLines, unless it is 0, cuts longer text short with an ellipsis.
	MaxLines int
	// Balance makes a paragraph's lines of like lengths.
	Balance bool
	// Shrink scales it down until it fits MaxSize and MaxLines with no word broken.
	Shrink bool
}

// MaxLength is the most characters that a text may have.
const MaxLength = 20_000

// Typeset lays text out as a browser would, but rounds nothing to pixels.
func (f *Fonts) Typeset(text Text) (*Block, error) {
	if len(text.Runs) == 0 {
		return &Block{Scale: 1}, nil
	}
	s, err := f.newSetting(text)
	if err != nil {
		return nil, err
	}
	scale := 1.0
	if text.Shrink {
		scale = s.largestFit()
	}
	lines, truncated := s.breakLines(scale)
	block := s.place(lines, scale)
	block.Truncated = truncated
	return block, nil
}

// setting is a text on its way to being a block.
type setting struct {
	Text
	fonts *Fonts
	// runes are those of all the runs, and runOf and styles say more of each.
	runes  []rune
	runOf  []int
	styles []*fontStack
	// em is the largest size.
	em float64
	// minLineHeight is what its scripts need between lines.
	minLineHeight float64
	paragraphs    []*Paragraph
	// lastStyle sets an empty line at the end.
	lastStyle *fontStack
	metrics   map[Face]metrics
}

func (f *Fonts) newSetting(text Text) (*setting, error) {
	const minSize = 1e-3 // a size may be animated to nothing
	s := &setting{Text: text, fonts: f, em: minSize, metrics: map[Face]metrics{}}
	for i, run := range text.Runs {
		if len(s.runes)+utf8.RuneCountInString(run.Text) > MaxLength {
			return nil, fault.Invalid("a text may have %d characters at most; divide it among several", MaxLength)
		}
		for _, r := range Normalise(run.Text) {
			s.runes, s.runOf = append(s.runes, r), append(s.runOf, i)
		}
		s.em = max(s.em, run.Size)
	}
	whole := string(s.runes)
	s.minLineHeight = MinLineHeight(whole)
	language := LanguageOf(whole, text.Runs[0].Language)

	stacks, stackOf := map[Style]*fontStack{}, make([]*fontStack, len(text.Runs))
	for i, run := range text.Runs {
		style := run.Style
		style.Language, style.Size = language, max(style.Size, minSize)
		style.Underline, style.Strike = false, false
		if stacks[style] == nil {
			stack, err := f.stack(style)
			if err != nil {
				return nil, err
			}
			stack.scale = style.Size / s.em
			stacks[style] = stack
		}
		stackOf[i], s.lastStyle = stacks[style], stacks[style]
	}
	for _, run := range s.runOf {
		s.styles = append(s.styles, stackOf[run])
	}
	s.shapeParagraphs()
	return s, nil
}

func (s *setting) shapeParagraphs() {
	for from := 0; from <= len(s.runes); {
		to := len(s.runes)
		if length := slices.Index(s.runes[from:], '\n'); length >= 0 {
			to = from + length
		}
		words := s.runes[from:to]
		s.paragraphs = append(s.paragraphs, shape(words, s.styles[from:to], from, RightToLeft(string(words))))
		from = to + 1
	}
}
