package evaluate

import (
	"slices"
	"strconv"
	"strings"
	"sync"

	"caskfilm/flow/code"
	"caskfilm/flow/property"
	"caskfilm/media/typeset"
	"caskfilm/media/vector"
)

// codeSize is the size at which all code is set. It is scaled from there, so that a box can change size without setting it again.
const codeSize = 32

// listing is one version of a node's code, set with a run for each token.
type listing struct {
	source string
	tokens []code.Token
	block  *typeset.Block
	// origins has where each token starts.
	origins []vector.Point
	lines   int
	// numbers has a run for each line, and is nil if the node shows none.
	numbers *typeset.Block
}

// edit is the way from one listing to another. At rest the two are the same.
type edit struct {
	from, to *listing
	// sources has the token in from that each in to is, and stays says which of the former are among them.
	sources []int
	stays   []bool
}

// editMemo keeps the last few edits of one node.
type editMemo struct {
	sync.Mutex
	recent []*edit
}

func (s *Scene) editOf(e *entry, change code.Change) *edit {
	const kept = 6
	memo := &e.edits
	memo.Lock()
	defer memo.Unlock()
	if i := slices.IndexFunc(memo.recent, func(d *edit) bool { return d.from.source == change.From && d.to.source == change.To }); i >= 0 {
		return memo.recent[i]
	}
	made := &edit{}
	listingOf := func(source string) *listing {
		for _, known := range append([]*edit{made}, memo.recent...) {
			for _, l := range []*listing{known.from, known.to} {
				if l != nil && l.source == source {
					return l
				}
			}
		}
		return s.newListing(source, e.resting)
	}
	made.from = listingOf(change.From)
	made.to = listingOf(change.To)
	made.sources, made.stays = code.Diff(made.from.tokens, made.to.tokens), make([]bool, len(made.from.tokens))
	for _, source := range made.sources {
		if source != code.Gone {
			made.stays[source] = true
		}
	}
	memo.recent = slices.Insert(memo.recent[:min(len(memo.recent), kept-1)], 0, made)
	return made
}

func (s *Scene) newListing(source string, p *property.Set) *listing {
	l := &listing{source: source, tokens: code.Tokenize(code.Expand(source, p.TabSize), p.Language), lines: strings.Count(source, "\n") + 1}
	style := typeset.Style{Typeface: s.Typeface(p.CodeFont, 450, false), Size: codeSize, NoLigatures: true, Tabular: true}
	text := typeset.Text{LineHeight: p.CodeLineHeight}
	for i, token := range l.tokens {
		// The mark keeps a line from being turned round by a first word that is written from the right.
		const leftToRight = "\u200e"
		before := token.Before
		if (i == 0 || strings.Contains(before, "\n")) && typeset.RightToLeft(strings.Join(wordsOfLine(l.tokens[i:]), " ")) {
			before += leftToRight
		}
		text.Runs = append(text.Runs, typeset.Run{Text: before + token.Text, Style: style})
	}
	l.block = setOrStandIn(s.options.Fonts, text).Block
	l.origins = make([]vector.Point, len(l.tokens))
	for _, glyph := range slices.Backward(l.block.Glyphs) {
		l.origins[glyph.Run] = glyph.Origin
	}
	if p.LineNumbers {
		numbers := typeset.Text{LineHeight: p.CodeLineHeight, Align: typeset.Right}
		for line := range l.lines {
			numbers.Runs = append(numbers.Runs, typeset.Run{Text: "\n"[:min(line, 1)] + strconv.Itoa(line+1), Style: style})
		}
		l.numbers = setOrStandIn(s.options.Fonts, numbers).Block
	}
	return l
}

func wordsOfLine(tokens []code.Token) (words []string) {
	for _, token := range tokens {
		if token.Line != tokens[0].Line {
			break
		}
		words = append(words, token.Text)
	}
	return words
}

// gutter is the width before the code.
func (l *listing) gutter() float64 {
	if l.numbers == nil {
		return 0
	}
	return l.numbers.Size.X + 1.2*codeSize
}

// size has room for a caret after the longest line.
func (l *listing) size(lineHeight float64) vector.Point {
	return vector.Pt(l.gutter()+l.block.Size.X+0.1*codeSize, float64(l.lines)*lineHeight*codeSize)
}
