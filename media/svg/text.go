package svg

import (
	"strings"
	"unicode"

	"caskfilm/media/svg/dom"
	"caskfilm/media/svg/scene"
	"caskfilm/media/svg/syntax"
	"caskfilm/media/typeset"
	"caskfilm/media/vector"
)

// character is one of a <text>, with the places that the lists of its elements give it.
type character struct {
	rune  rune
	style *style
	// x and y are nil unless they are given.
	x, y    *float64
	offset  vector.Point
	degrees float64
	// path is the <textPath> that it is in, if any.
	path *style
}

// span is neighbouring characters that are set together, from an origin on their baseline.
type span struct {
	characters []character
	runs       []typeset.Run
	styles     []*style
	block      *typeset.Block
	origin     vector.Point
}

func (r reader) text(e *dom.Element, s *style) *scene.Node {
	characters := r.gather(e, s, nil, nil)
	if last := len(characters) - 1; last >= 0 && characters[last].rune == ' ' && !characters[last].style.keepsSpaces {
		characters = characters[:last]
	}
	if len(characters) == 0 {
		return nil
	}
	if s.vertical {
		r.omit(Undrawn, "vertical text, which is set across")
	}
	spans := r.setSpans(characters)
	if claimed := s.lengthOr(e.Attributes["textLength"], s.viewport.X, 0); claimed > 0 {
		r.stretch(spans, claimed)
	}
	placeSpans(spans)
	return r.drawSpans(spans)
}

// gather adds an element's characters, with their white space collapsed.
func (r reader) gather(e *dom.Element, s, path *style, characters []character) []character {
	const characterCost = 4
	first := len(characters)
	for _, child := range e.Children {
		switch {
		case child.Name == "" && r.spend(characterCost*len(child.Text)):
			characters = appendCharacters(characters, child.Text, s, path)
		case (child.Name == "tspan" || child.Name == "a" || child.Name == "textPath") && isWanted(child) && r.enter(child):
			inside, along := r.styleIn(child, s), path
			if child.Name == "textPath" {
				along = inside
			}
			inside.fillOpacity *= inside.opacity
			inside.strokeOpacity *= inside.opacity
			if !inside.hidden {
				characters = r.gather(child, inside, along, characters)
			}
			r.leave(child)
		case child.Name == "tref":
			r.omit(Undrawn, "<tref>")
		}
	}
	position(characters[first:], e.Attributes, s)
	return characters
}

func appendCharacters(characters []character, text string, s, path *style) []character {
	switch s.textTransform {
	case "uppercase":
		text = strings.ToUpper(text)
	case "lowercase":
		text = strings.ToLower(text)
	}
	for _, r := range text {
		if r == '\n' || r == '\t' || unicode.In(r, unicode.Zl, unicode.Zp, unicode.Cc) {
			r = ' '
		}
		follows := len(characters) == 0 || characters[len(characters)-1].rune == ' '
		if r != ' ' || s.keepsSpaces || !follows {
			if follows && s.textTransform == "capitalize" {
				r = unicode.ToTitle(r)
			}
			characters = append(characters, character{rune: r, style: s, path: path})
		}
	}
	return characters
}

// position gives characters the places in an element's lists, unless one inside it has.
func position(characters []character, attributes map[string]string, s *style) {
	each := func(name string, whole float64, set func(c *character, length float64)) {
		words := syntax.SplitList(attributes[name], syntax.Separators)
		for i := range min(len(words), len(characters)) {
			set(&characters[i], s.lengthOr(words[i], whole, 0))
		}
	}
	keep := func(field *float64, length float64) {
		if *field == 0 {
			*field = length
		}
	}
	each("x", s.viewport.X, func(c *character, x float64) { c.x = firstGiven(c.x, x) })
	each("y", s.viewport.Y, func(c *character, y float64) { c.y = firstGiven(c.y, y) })
	each("dx", s.viewport.X, func(c *character, dx float64) { keep(&c.offset.X, dx) })
	each("dy", s.viewport.Y, func(c *character, dy float64) { keep(&c.offset.Y, dy) })
	turns := syntax.ParseNumbers(attributes["rotate"])
	for i := 0; len(turns) > 0 && i < len(characters); i++ {
		keep(&characters[i].degrees, turns[min(i, len(turns)-1)])
	}
}

func firstGiven(given *float64, length float64) *float64 {
	if given != nil {
		return given
	}
	return &length
}

// beginsChunk reports whether a character has a place of its own, about which it and those that follow are anchored.
func (c character) beginsChunk(before character) bool {
	return c.x != nil || c.y != nil || c.path != before.path
}

func (c character) beginsSpan(before character) bool {
	return c.beginsChunk(before) || c.offset != (vector.Point{}) || c.degrees != 0 || before.degrees != 0 ||
		c.style.drop() != before.style.drop() || before.rune == ' ' && before.style.wordSpacing != 0
}

// drop is how far the baseline is below the y that was given.
func (s *style) drop() float64 { return s.baseline*s.font.Size - s.shift }

func (r reader) setSpans(characters []character) (spans []*span) {
	start := 0
	for end := 1; end <= len(characters); end++ {
		if end < len(characters) && !characters[end].beginsSpan(characters[end-1]) {
			continue
		}
		if next := r.newSpan(characters[start:end]); r.typeset(next) {
			spans = append(spans, next)
		}
		start = end
	}
	return spans
}

func (r reader) newSpan(characters []character) *span {
	next := &span{characters: characters}
	var words []rune
	for i, c := range characters {
		if words = append(words, c.rune); i+1 < len(characters) && characters[i+1].style == c.style {
			continue
		}
		if last := len(words) - 1; i+1 == len(characters) && words[last] == ' ' {
			words[last] = '\u00a0' // a space at the end of a line would have no width
		}
		style := c.style.font
		style.Family = r.family(c.style.families)
		if style.Size > 0 {
			style.LetterSpacing = c.style.letterSpacing / style.Size
		}
		next.runs, next.styles = append(next.runs, typeset.Run{Text: string(words), Style: style}), append(next.styles, c.style)
		words = nil
	}
	return next
}

func (r reader) typeset(s *span) bool {
	block, err := r.Fonts.Typeset(typeset.Text{Runs: s.runs})
	if err != nil {
		r.omit(Undrawn, "some text: %v", err)
		return false
	}
	if len(block.Missing) > 0 {
		r.omit(Font, "the characters %.20q, which no font here has", string(block.Missing))
	}
	s.block = block
	return true
}

// stretch spaces the letters so that they come to a length.
func (r reader) stretch(spans []*span, length float64) {
	gaps := -1
	for _, s := range spans {
		length -= s.block.Size.X
		gaps += len(s.characters)
	}
	for _, s := range spans {
		for i, run := range s.runs {
			if gaps > 0 && run.Size > 0 {
				s.runs[i].LetterSpacing += length / float64(gaps) / run.Size
			}
		}
		r.typeset(s)
	}
}

// placeSpans puts each span after the one before, and moves each chunk to its anchor.
func placeSpans(spans []*span) {
	var pen vector.Point
	chunk := 0
	for i, s := range spans {
		first, last := s.characters[0], s.characters[len(s.characters)-1]
		if first.path != nil && (i == 0 || first.path != spans[i-1].characters[0].path) {
			pen = vector.Point{}
		}
		if first.x != nil {
			pen.X = *first.x
		}
		if first.y != nil && first.path == nil {
			pen.Y = *first.y
		}
		pen = pen.Add(first.offset)
		s.origin = pen.Add(vector.Pt(0, first.style.drop()))
		if pen.X += s.block.Size.X; last.rune == ' ' {
			pen.X += last.style.wordSpacing
		}
		if i+1 < len(spans) && !spans[i+1].characters[0].beginsChunk(last) {
			continue
		}
		style := spans[chunk].characters[0].style
		anchor, width := style.anchor, pen.X-spans[chunk].origin.X
		if style.rightToLeft {
			anchor = 1 - anchor
		}
		for ; chunk <= i; chunk++ {
			spans[chunk].origin.X -= anchor * width
		}
	}
}
