package draw

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/go-text/typesetting/bidi"
	"github.com/go-text/typesetting/di"
	"github.com/go-text/typesetting/harfbuzz"
	"github.com/go-text/typesetting/language"
	"github.com/go-text/typesetting/shaping"
	"golang.org/x/image/math/fixed"
	unicodebidi "golang.org/x/text/unicode/bidi"
	"golang.org/x/text/unicode/norm"

	"caskfilm/media/speech"
)

// Align is where lines stand in a block: 0 at its left, 1 at its right.
type Align float64

const (
	Left   Align = 0
	Centre Align = 0.5
	Right  Align = 1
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

// shapingSize is the size at which text is shaped, whatever size it is set at, so that it is laid out alike in every format.
const shapingSize = 1000

// paragraph is shaped text with no new line in it.
type paragraph struct {
	runes []rune
	// indexes numbers the letters as they were given, before marks were put among them to say where lines may break.
	indexes []int
	// first is the number of its first letter in the whole text.
	first     int
	direction di.Direction
	runs      []shaping.Output
	// levels says how deeply each letter is nested in changes of direction.
	levels []bidi.Level
}

func shape(words string, faces *faceSet) paragraph {
	p := paragraph{direction: di.DirectionLTR}
	p.runes, p.indexes = withBreakMarks([]rune(words))
	base := bidi.LeftToRight
	if RightToLeft(words) {
		p.direction, base = di.DirectionRTL, bidi.RightToLeft
	}
	nesting := new(bidi.Paragraph).Segment(p.runes, base)
	for i := range nesting.NumRuns() {
		run := nesting.Run(i)
		p.levels = append(p.levels, slices.Repeat([]bidi.Level{run.Level}, run.End-run.Start)...)
	}
	each, written := faces.facesFor(string(p.runes)), language.NewLanguage(string(faces.typeface.Language))
	whole := shaping.Input{Text: p.runes, RunEnd: len(p.runes), Direction: p.direction, Size: fixed.I(shapingSize)}
	_, han := hanFamilies[faces.typeface.Language]
	if !han {
		whole.Language = written
	}
	for _, script := range new(shaping.Segmenter).Split(whole, faces) {
		for run := script; run.RunStart < script.RunEnd; run.RunStart = run.RunEnd {
			run.Face, run.Language, run.RunEnd = each[run.RunStart], script.Language, run.RunStart+1
			for run.RunEnd < script.RunEnd && each[run.RunEnd] == run.Face {
				run.RunEnd++
			}
			if han && run.Face != faces.chosen() { // a font that was asked for by name keeps its own forms
				run.Language = written
			}
			p.runs = append(p.runs, faces.shaper.Shape(run))
		}
	}
	return p
}

// withBreakMarks mends Unicode's rules, which let no line break between Thai words and let one break inside a Korean word.
func withBreakMarks(text []rune) (letters []rune, places []int) {
	const mayBreak, mayNotBreak = '\u200b', '\u2060'
	starts := speech.WordStarts(text)
	for i, r := range text {
		if len(starts) > 0 && starts[0] == i {
			letters, places, starts = append(letters, mayBreak), append(places, i-1), starts[1:]
		} else if i > 0 && isHangulSyllable(text[i-1]) && isHangulSyllable(r) {
			letters, places = append(letters, mayNotBreak), append(places, i-1)
		}
		letters, places = append(letters, r), append(places, i)
	}
	return letters, places
}

func isHangulSyllable(r rune) bool { return r >= '가' && r <= '힣' }

// Visible reports whether a text has more than spaces and characters that only act on others.
func Visible(text string) bool { return strings.ContainsFunc(text, isVisible) }

func isVisible(r rune) bool {
	return !unicode.IsSpace(r) && !unicode.IsControl(r) && !harfbuzz.IsDefaultIgnorable(r)
}

// RightToLeft reports whether the first letter of a text that has a direction runs so.
func RightToLeft(text string) bool {
	for _, r := range text {
		switch properties, _ := unicodebidi.LookupRune(r); properties.Class() {
		case unicodebidi.L:
			return false
		case unicodebidi.R, unicodebidi.AL:
			return true
		}
	}
	return false
}

// line is runs of glyphs from left to right.
type line struct {
	of    *paragraph
	runs  []shaping.Output
	width float64
}

// wrap breaks a paragraph where Unicode allows, and inside a word only if the policy says so.
func (p *paragraph) wrap(width float64, policy shaping.LineBreakPolicy) (lines []line) {
	runs := slices.Clone(p.runs)
	for i := range runs {
		runs[i].Glyphs = slices.Clone(runs[i].Glyphs) // the space at a line's end loses its width
	}
	config := shaping.WrapConfig{Direction: p.direction, BreakPolicy: policy, DisableTrailingWhitespaceTrim: true}
	wrapped, _ := new(shaping.LineWrapper).WrapParagraph(config, int(min(width, 1e7)), p.runes, shaping.NewSliceIterator(runs))
	for _, runs := range wrapped {
		p.trimTrailingSpace(runs)
		l := line{of: p, runs: p.visualOrder(runs)}
		for _, run := range runs {
			l.width += float64(run.Advance) / 64
		}
		lines = append(lines, l)
	}
	if lines == nil {
		return []line{{of: p}}
	}
	return lines
}

// trimTrailingSpace takes the width out of a space that is read last in a line. The wrapper would take it from one that stands last.
func (p *paragraph) trimTrailingSpace(runs []shaping.Output) {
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
func (p *paragraph) visualOrder(runs []shaping.Output) []shaping.Output {
	runs = slices.Clone(runs)
	for level := slices.Max(p.levels); level > 0; level-- {
		for from, to := 0, 0; from < len(runs); from = to + 1 {
			for to = from; to < len(runs) && p.levels[runs[to].Runes.Offset] >= level; {
				to++
			}
			slices.Reverse(runs[from:to])
		}
	}
	return runs
}

func widest(lines []line) (width float64) {
	for _, l := range lines {
		width = max(width, l.width)
	}
	return width
}

// balanced wraps into as few lines as fit, but of like lengths, so that no word is left alone on the last.
func (p *paragraph) balanced(width float64, policy shaping.LineBreakPolicy) []line {
	best := p.wrap(width, policy)
	for narrow, wide := width/2, width; len(best) > 1 && wide-narrow > shapingSize/4; {
		if try := p.wrap((narrow+wide)/2, policy); len(try) == len(best) && widest(try) <= widest(best) {
			best, wide = try, (narrow+wide)/2
		} else {
			narrow = (narrow + wide) / 2
		}
	}
	return best
}

// Typeset lays text out.
func (f *Fonts) Typeset(text Text) (Block, error) {
	text.Typeface.Language = LanguageOf(text.Content, text.Typeface.Language)
	faces, err := f.faces(text.Typeface)
	if err != nil {
		return Block{}, err
	}
	var paragraphs []paragraph
	letters := 0
	for words := range strings.SplitSeq(whitespaceNormaliser.Replace(norm.NFC.String(text.Content)), "\n") {
		paragraphs = append(paragraphs, shape(strings.TrimSpace(words), faces))
		paragraphs[len(paragraphs)-1].first = letters
		letters += utf8.RuneCountInString(words) + 1
	}
	text.Leading = cmp.Or(text.Leading, 1.2)
	text.MaxSize = Point{X: cmp.Or(text.MaxSize.X, math.MaxInt32), Y: cmp.Or(text.MaxSize.Y, math.MaxInt32)}
	leading, stacked := text.Leading, minLeading(text.Content)
	// Down to half its size, text shrinks rather than break a word or take more lines than it should.
	const shrinkStep, breakWordsBelow, minSize = 0.96, 0.5, 0.5
	for wanted := text.Size; ; text.Size *= shrinkStep {
		policy, maxLines := shaping.Never, max(cmp.Or(text.MaxLines, math.MaxInt), len(paragraphs))
		if text.Ragged || text.Size < wanted*breakWordsBelow {
			policy, maxLines = shaping.WhenNecessary, math.MaxInt
		}
		wrapAll := func(wrap func(*paragraph, float64, shaping.LineBreakPolicy) []line) (lines []line) {
			for i := range paragraphs {
				lines = append(lines, wrap(&paragraphs[i], text.MaxSize.X*shapingSize/text.Size, policy)...)
			}
			return lines
		}
		lines := wrapAll((*paragraph).wrap)
		text.Leading = leading
		if len(lines) > 1 && !text.Ragged {
			text.Leading = max(leading, stacked)
		}
		fits := widest(lines)*text.Size/shapingSize <= text.MaxSize.X && float64(len(lines))*text.Leading*text.Size <= text.MaxSize.Y
		if text.Ragged {
			return newBlock(lines, text), nil
		}
		if fits && len(lines) <= maxLines || text.Size < minSize {
			return newBlock(wrapAll((*paragraph).balanced), text), nil
		}
	}
}

// minLeading keeps lines from touching in scripts that stack marks over and under their letters.
func minLeading(words string) (ems float64) {
	tall := map[*unicode.RangeTable]float64{unicode.Thai: 1.22, unicode.Lao: 1.22, unicode.Khmer: 1.45, unicode.Myanmar: 1.6}
	for script, needs := range tall {
		if strings.ContainsFunc(words, func(r rune) bool { return unicode.Is(script, r) }) {
			ems = max(ems, needs)
		}
	}
	return ems
}

var whitespaceNormaliser = strings.NewReplacer(
	"\r\n", "\n", "\r", "\n", "\v", "\n", "\f", "\n", "\u0085", "\n", "\u2028", "\n", "\u2029", "\n",
	"\t", " ",
)
