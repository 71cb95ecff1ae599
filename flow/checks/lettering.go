package checks

import (
	"slices"

	"caskfilm/media/raster"
	"caskfilm/media/typeset"
	"caskfilm/media/vector"
)

// lettering is where the letters of a block are, in its coordinates. It goes by their bodies, from the baseline to the height of
// capitals, since the boxes of lines overlap and overhang in many a good design.
type lettering struct {
	block *typeset.Block
	// lines leaves out those that are blank, and body holds them all.
	lines []vector.Rect
	body  vector.Rect
	// letters are some of them, evenly spread from the first to the last.
	letters []letter
	// em is the size of most of it.
	em float64
	// brokenAfter is the first part of a word that is split between lines, if any is.
	brokenAfter string
}

type letter struct {
	body  vector.Rect
	part  typeset.Part
	emoji bool
}

func newLettering(block *typeset.Block) *lettering {
	const mostLetters = 48
	l := &lettering{block: block, brokenAfter: brokenAfter(block)}
	if len(block.Glyphs) == 0 {
		return l
	}
	bodyOf := func(box vector.Rect, line typeset.Line) vector.Rect {
		return vector.Rect{Min: vector.Pt(box.Min.X, line.Baseline-line.CapHeight), Max: vector.Pt(box.Max.X, line.Baseline)}
	}
	var corners []vector.Point
	for _, line := range block.Lines {
		if body := bodyOf(line.Box, line); !body.Empty() {
			l.lines = append(l.lines, body)
			corners = append(corners, body.Min, body.Max)
		}
	}
	if len(l.lines) == 0 {
		return l
	}
	l.body = raster.BoundingBox(corners...)
	sizes := make([]float64, min(len(block.Glyphs), mostLetters))
	for i := range sizes {
		glyph := block.Glyphs[i*(len(block.Glyphs)-1)/max(len(sizes)-1, 1)]
		sizes[i] = glyph.Size
		body := bodyOf(block.Letters[glyph.Letter], block.Lines[glyph.Line])
		body.Min.Y = max(body.Min.Y, body.Max.Y-glyph.Size) // a small run in a line of large ones
		l.letters = append(l.letters, letter{body: body, part: glyph.Part, emoji: glyph.Picture != nil})
	}
	slices.Sort(sizes)
	l.em = sizes[len(sizes)/2]
	return l
}
