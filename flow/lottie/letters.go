package lottie

import (
	"slices"
	"strings"

	"caskfilm/flow/lottie/fit"
	"caskfilm/flow/lottie/geometry"
	"caskfilm/flow/lottie/paints"
	"caskfilm/flow/lottie/signal"
	"caskfilm/flow/property"
	"caskfilm/media/lottie"
	"caskfilm/media/typeset"
	"caskfilm/media/vector"
)

type glyphKey struct{ character, family, style string }

func indexGlyphs(glyphs []lottie.Glyph) map[glyphKey]*lottie.Glyph {
	index := map[glyphKey]*lottie.Glyph{}
	for i, glyph := range glyphs {
		index[glyphKey{character: glyph.Character, family: glyph.Family, style: glyph.Style}] = &glyphs[i]
	}
	return index
}

// letter is a character as an outline. Lottie sets them one by one, with no kerning.
type letter struct {
	character rune
	path      *vector.Path
	origin    vector.Point
	advance   float64
}

// letter takes a character from the file's glyphs, or if it has none from the font.
func (s scope) letter(w words, character rune) letter {
	made := letter{character: character}
	if len(s.glyphs) == 0 {
		run := typeset.Run{Text: strings.ReplaceAll(string(character), " ", "\u00a0"), Style: typeset.Style{Typeface: w.face, Size: w.Size}}
		if block, err := s.fonts.Typeset(typeset.Text{Runs: []typeset.Run{run}}); err == nil && len(block.Lines) > 0 {
			for _, glyph := range block.Glyphs {
				if glyph.Picture != nil {
					s.omit("an emoji in animated text")
				}
				toOrigin := glyph.Transform().Then(geometry.Translation(0, -block.Lines[0].Baseline))
				made.path = vector.Concat(made.path, glyph.Path.Transformed(toOrigin))
			}
			made.advance = block.Size.X
		}
		return made
	}
	glyph := s.glyphs[glyphKey{character: string(character), family: w.font.Family, style: w.font.Style}]
	if glyph == nil || glyph.Data.Asset != "" {
		if character != ' ' {
			s.omit("characters that the file has no outline for")
		}
		return made
	}
	shapes := newShapeGroup("", nil)
	s.gather(shapes, glyph.Data.Shapes)
	made.path = s.joinedPath(shapes, shapes.outlines, 0).At(s.shown.From).Transformed(vector.Affine{XX: w.Size / 100, YY: w.Size / 100})
	made.advance = geometry.Bounded(glyph.Advance) * w.Size / 100
	return made
}

// lines sets a text, and breaks it to fit its box.
func (s scope) lines(w words) (lines [][]letter) {
	for paragraph := range strings.SplitSeq(string(w.Text), "\n") {
		var line []letter
		width, lastSpace := 0.0, -1
		for _, character := range paragraph {
			next := s.letter(w, character)
			if character == ' ' {
				lastSpace = len(line)
			} else if w.BoxSize != nil && len(line) > 0 && width+next.advance > w.BoxSize.At(0) {
				full, rest := line, []letter(nil)
				if lastSpace >= 0 {
					full, rest = line[:lastSpace], slices.Clone(line[lastSpace+1:])
				}
				lines, line = append(lines, full), rest
				width, lastSpace = w.widthOf(rest), -1
			}
			line, width = append(line, next), width+next.advance+w.Tracking
		}
		lines = append(lines, line)
	}
	for row, line := range lines {
		inked := line
		for len(inked) > 0 && inked[len(inked)-1].character == ' ' {
			inked = inked[:len(inked)-1]
		}
		pen := w.origin().Add(vector.Pt(-w.share()*(w.widthOf(inked)-w.Tracking), float64(row)*w.LineHeight))
		for i := range line {
			line[i].origin = pen
			pen.X += line[i].advance + w.Tracking
		}
	}
	return lines
}

// widthOf counts the tracking after each letter.
func (w words) widthOf(letters []letter) (width float64) {
	for _, l := range letters {
		width += l.advance + w.Tracking
	}
	return width
}

func (s scope) joinedLetters(w words) *vector.Path {
	var b vector.Builder
	for _, l := range slices.Concat(s.lines(w)...) {
		b.Append(l.path, geometry.Translation(l.origin.X, l.origin.Y))
	}
	return b.Path()
}

// ink is how letters are painted. A colour is nil if they lack it.
type ink struct {
	fill, stroke *fit.Colour
	width        signal.Number
}

func (s scope) inkOf(w words) ink {
	made := ink{width: signal.Constant(w.StrokeWidth)}
	if w.Fill != nil {
		made.fill = new(s.filtered(fit.FixedColour(paints.ColourOf(w.Fill, 1))))
	}
	if w.Stroke != nil {
		made.stroke = new(s.filtered(fit.FixedColour(paints.ColourOf(w.Stroke, 1))))
	}
	return made
}

func (k ink) fillChannels() []fit.Channel {
	if k.fill == nil {
		return nil
	}
	return []fit.Channel{fit.ColourChannel("fill", *k.fill)}
}

func (s scope) strokeChannels(k ink) []fit.Channel {
	if k.stroke == nil || signal.Is(k.width, 0) {
		return nil
	}
	return []fit.Channel{fit.ColourChannel("stroke", *k.stroke), fit.NumberChannel("stroke_width", k.width, s.pixel)}
}

// drawLetters takes two nodes for a stroke that lies under the fill.
func (s scope) drawLetters(w words, path *vector.Path, k ink) (drafts []*draft) {
	fill, stroke := k.fillChannels(), s.strokeChannels(k)
	layers := [][]fit.Channel{stroke, fill}
	if w.StrokeOverFill {
		layers = [][]fit.Channel{slices.Concat(fill, stroke)}
	}
	for _, channels := range layers {
		if len(channels) > 0 && !path.Empty() {
			d := s.newPath("", signal.Constant(path))
			d.channels = channels
			if stroke != nil {
				d.values["stroke_join"] = property.Text(vector.RoundJoin)
			}
			drafts = append(drafts, d)
		}
	}
	return drafts
}
