package draw

import (
	"cmp"
	"math"

	"caskfilm/media/typeset"
)

type (
	// Fonts finds typefaces.
	Fonts = typeset.Fonts
	// Typeface chooses a font.
	Typeface = typeset.Typeface
	// Align is where lines stand in a block.
	Align = typeset.Align
)

const (
	Left   = typeset.Left
	Centre = typeset.Centre
	Right  = typeset.Right
)

// Text is words to set. They are only ever words: there is no markup, and a new line is the one character that acts.
type Text struct {
	Content  string
	Typeface Typeface
	// Size is the em, in pixels, and Leading the distance between lines in ems.
	Size, Leading float64
	Align         Align
	// MaxSize is the most space that the block may take. Text is wrapped, and then shrunk, to fit.
	MaxSize Point
	// MaxLines is the most that shrinking aims for. At 0 there may be any number.
	MaxLines int
	// Ragged text fills each line in turn, as prose does, and breaks a long word rather than shrink.
	Ragged bool
}

// Typeset lays out a title, a caption or a label.
func Typeset(fonts *Fonts, text Text) (Block, error) {
	text.Typeface.Language = typeset.LanguageOf(text.Content, text.Typeface.Language)
	paragraphs, err := fonts.Shape(text.Content, text.Typeface)
	if err != nil {
		return Block{}, err
	}
	text.Leading = cmp.Or(text.Leading, 1.2)
	text.MaxSize = Point{X: cmp.Or(text.MaxSize.X, math.MaxInt32), Y: cmp.Or(text.MaxSize.Y, math.MaxInt32)}
	leading, stacked := text.Leading, typeset.MinLineHeight(text.Content)
	// Down to half its size, text shrinks rather than break a word or take more lines than it should.
	const shrinkStep, breakWordsBelow, minSize = 0.96, 0.5, 0.5
	for wanted := text.Size; ; text.Size *= shrinkStep {
		breaks, maxLines := typeset.BetweenWords, max(cmp.Or(text.MaxLines, math.MaxInt), len(paragraphs))
		if text.Ragged || text.Size < wanted*breakWordsBelow {
			breaks, maxLines = typeset.InsideWords, math.MaxInt
		}
		wrapAll := func(wrap func(*typeset.Paragraph, float64, typeset.Breaks) []typeset.ShapedLine) (lines []typeset.ShapedLine) {
			for _, paragraph := range paragraphs {
				lines = append(lines, wrap(paragraph, text.MaxSize.X*typeset.UnitsPerEm/text.Size, breaks)...)
			}
			return lines
		}
		lines := wrapAll((*typeset.Paragraph).Wrap)
		text.Leading = leading
		if len(lines) > 1 && !text.Ragged {
			text.Leading = max(leading, stacked)
		}
		width := typeset.Widest(lines) * text.Size / typeset.UnitsPerEm
		fits := width <= text.MaxSize.X && float64(len(lines))*text.Leading*text.Size <= text.MaxSize.Y
		if text.Ragged {
			return newBlock(lines, text), nil
		}
		if fits && len(lines) <= maxLines || text.Size < minSize {
			return newBlock(wrapAll((*typeset.Paragraph).Balance), text), nil
		}
	}
}
