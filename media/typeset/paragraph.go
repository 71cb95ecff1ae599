package typeset

import (
	"iter"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/go-text/typesetting/bidi"
	"github.com/go-text/typesetting/di"
	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/language"
	"github.com/go-text/typesetting/shaping"
	"golang.org/x/image/math/fixed"
)

// UnitsPerEm is the size at which text is shaped, whatever size it is set at, so that it is laid out alike in every format.
// Where sizes are mixed, it is the em of the largest.
const UnitsPerEm = 1000

func units(length fixed.Int26_6) float64 { return float64(length) / 64 }

func toFixed(length float64) fixed.Int26_6 { return fixed.Int26_6(math.Round(length * 64)) }

// Paragraph is shaped text with no new line in it.
type Paragraph struct {
	runes []rune
	faces []Face
	// indexes numbers the characters as they were given, before marks were put among them to say where lines may break.
	indexes []int
	// first is the number of its first character in the whole text.
	first     int
	direction di.Direction
	runs      []shaping.Output
	// levels says how deeply each character is nested in changes of direction.
	levels  []bidi.Level
	deepest bidi.Level
}

// Shape returns the paragraphs of a text in one typeface, without the spaces at their ends. It is for callers who place lines themselves.
func (f *Fonts) Shape(text string, t Typeface) (paragraphs []*Paragraph, err error) {
	stack, err := f.stack(Style{Typeface: t})
	if err != nil {
		return nil, err
	}
	first := 0
	for words := range strings.SplitSeq(Normalise(text), "\n") {
		paragraphs = append(paragraphs, stack.shape(strings.TrimSpace(words), first))
		first += utf8.RuneCountInString(words) + 1
	}
	return paragraphs, nil
}

func (s *fontStack) shape(words string, first int) *Paragraph {
	runes := []rune(words)
	return shape(runes, slices.Repeat([]*fontStack{s}, len(runes)), first, RightToLeft(words))
}

// shape takes the style of each character.
func shape(text []rune, styles []*fontStack, first int, rightToLeft bool) *Paragraph {
	p := &Paragraph{first: first}
	p.runes, p.indexes = withBreakMarks(text)
	p.findLevels(rightToLeft)
	styleAt := func(i int) *fontStack { return styles[p.indexes[i]] }
	for from, to := range stretches(0, len(p.runes), func(i int) bool { return styleAt(i) == styleAt(i-1) }) {
		for _, font := range styleAt(from).fontsFor(string(p.runes[from:to])) {
			p.faces = append(p.faces, font.face(styleAt(from).style))
		}
	}
	whole := shaping.Input{Text: p.runes, RunEnd: len(p.runes), Direction: p.direction, Size: fixed.I(UnitsPerEm)}
	if len(styles) > 0 && hanFamilies[styles[0].style.Language] == nil {
		whole.Language = language.NewLanguage(string(styles[0].style.Language))
	}
	alike := func(i int) bool { return p.faces[i] == p.faces[i-1] && styleAt(i) == styleAt(i-1) }
	for _, run := range new(shaping.Segmenter).Split(whole, oneFace{}) {
		for from, to := range stretches(run.RunStart, run.RunEnd, alike) {
			run.RunStart, run.RunEnd = from, to
			p.runs = append(p.runs, styleAt(from).shapeRun(run, p.faces[from]))
		}
	}
	return p
}

// stretches divides a range of numbers wherever one does not continue the one before.
func stretches(first, end int, continues func(int) bool) iter.Seq2[int, int] {
	return func(yield func(from, to int) bool) {
		for from, to := first, first+1; from < end; from, to = to, to+1 {
			for to < end && continues(to) {
				to++
			}
			if !yield(from, to) {
				return
			}
		}
	}
}

func (p *Paragraph) findLevels(rightToLeft bool) {
	base := bidi.LeftToRight
	if rightToLeft {
		p.direction, base = di.DirectionRTL, bidi.RightToLeft
	}
	nesting := new(bidi.Paragraph).Segment(p.runes, base)
	for i := range nesting.NumRuns() {
		run := nesting.Run(i)
		p.levels = append(p.levels, slices.Repeat([]bidi.Level{run.Level}, run.End-run.Start)...)
		p.deepest = max(p.deepest, run.Level)
	}
}

// oneFace lets the library divide text by direction and script alone. It asks of one character at a time, and so sees no selector.
type oneFace struct{}

var anyFace = new(font.Face)

func (oneFace) ResolveFace(rune) *font.Face { return anyFace }

// cursiveScripts join their letters, which spacing would tear apart.
var cursiveScripts = []language.Script{language.Arabic, language.Syriac, language.Mongolian, language.Nko, language.Mandaic}

var (
	tabularFigures = []shaping.FontFeature{{Tag: opentype.MustNewTag("tnum"), Value: 1}}
	noLigatures    = []shaping.FontFeature{
		{Tag: opentype.MustNewTag("liga")}, {Tag: opentype.MustNewTag("clig")}, {Tag: opentype.MustNewTag("calt")},
	}
)

// shapeRun shapes characters of one face, script and direction.
func (s *fontStack) shapeRun(run shaping.Input, face Face) (shaped shaping.Output) {
	if hanFamilies[s.style.Language] != nil && face.font != s.chosen() { // a font that was asked for by name keeps its own forms
		run.Language = language.NewLanguage(string(s.style.Language))
	}
	if s.style.Tabular {
		run.FontFeatures = tabularFigures
	}
	spacing := 0.0
	if !slices.Contains(cursiveScripts, run.Script) {
		spacing = s.style.LetterSpacing * UnitsPerEm
		if spacing != 0 || s.style.NoLigatures {
			run.FontFeatures = slices.Concat(run.FontFeatures, noLigatures)
		}
	}
	face.use(func(with *shaper) {
		run.Face = with.face
		shaped = with.Shape(run)
	})
	shaped.Face = nil // it has gone back to its pool
	spaceAndScale(&shaped, spacing, s.scale)
	return shaped
}

// spaceAndScale adds space after each letter that has a width, as CSS does, and then scales the run.
func spaceAndScale(run *shaping.Output, spacing, scale float64) {
	wide := false
	for i := range run.Glyphs {
		glyph := &run.Glyphs[i]
		advance := units(glyph.Advance)
		wide = wide || advance != 0
		if endsLetter := i+1 == len(run.Glyphs) || run.Glyphs[i+1].TextIndex() != glyph.TextIndex(); endsLetter && wide {
			advance, wide = advance+spacing, false
		}
		glyph.Advance = toFixed(advance * scale)
		glyph.XOffset, glyph.YOffset = toFixed(units(glyph.XOffset)*scale), toFixed(units(glyph.YOffset)*scale)
	}
	run.RecomputeAdvance()
}
