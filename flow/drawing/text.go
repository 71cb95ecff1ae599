package drawing

import (
	"caskfilm/flow/evaluate"
	"caskfilm/flow/motion"
	"caskfilm/flow/property"
	"caskfilm/media/display"
	"caskfilm/media/raster"
	"caskfilm/media/typeset"
	"caskfilm/media/vector"
)

func (s *sample) text(n *evaluate.Node) *display.Item {
	if s.drawsSwatches(n) {
		return s.swatch(n, n.Text, vector.Identity)
	}
	return groupOrNil([]*display.Item{s.letters(n, n.Text, vector.Identity)})
}

// letters draws a text whose origin is in some coordinates of a node. It returns nil if none of it shows.
func (s *sample) letters(n *evaluate.Node, text *evaluate.Text, toNode vector.Affine) *display.Item {
	l := lettering{sample: s, node: n, words: text, outlines: outlinesOf(text.Block), block: group()}
	l.block.Transform = raster.Translation(text.Origin).Then(toNode)
	for _, stretch := range l.outlines.stretches {
		l.addStretch(stretch)
	}
	l.endPiece()
	if text.Motion != nil {
		add(l.block, filled(rounded(text.Motion.Caret, evenly(0)), caretPaint(n)))
	}
	if len(l.block.Children) == 0 {
		return nil
	}
	return l.block
}

func caretPaint(n *evaluate.Node) display.Paint {
	if n.Code != nil {
		return solid(n.Code.Text.Caret)
	}
	if p := n.Properties; p.Fill.None() {
		return p.Stroke.In(vector.Rect{Max: n.Text.Size})
	}
	return n.Properties.Fill.In(vector.Rect{Max: n.Text.Size})
}

// lettering draws a text a piece at a time. A piece is the neighbouring glyphs that an animator moves as one.
type lettering struct {
	*sample
	node     *evaluate.Node
	words    *evaluate.Text
	outlines *textOutlines
	block    *display.Item

	piece          motion.Piece
	label          *display.Label
	strokes, fills []*display.Item
}

func (l *lettering) pieceOf(glyph int) motion.Piece {
	piece, part := motion.RestingPiece, l.words.Glyphs[glyph].Part
	if l.words.Motion != nil {
		piece = l.words.Motion.Of(part)
	}
	if l.words.Looks != nil {
		look := l.words.Looks[part.Run]
		piece.Transform = piece.Transform.Then(raster.Translation(look.Offset))
		piece.Opacity *= look.Opacity
	}
	return piece
}

func (l *lettering) addStretch(s stretch) {
	first, together := l.pieceOf(s.from), true
	for i := s.from; i < s.to && (l.marks != nil || l.words.Motion != nil); i++ {
		piece := l.pieceOf(i)
		together = together && piece == first
		l.mark(i, piece)
	}
	// A counter has few figures, and many numbers.
	p := l.node.Properties
	countsApart := l.options.Labelled && !p.Number.IsZero() && !hasStroke(p) && drawnShare(p) == 1
	if together && !countsApart {
		if l.words.Motion != nil || l.words.Looks != nil {
			l.startPart(len(l.words.Glyphs) + s.from)
		}
		l.addGlyphs(s.from, s.outline, first)
		return
	}
	for i := s.from; i < s.to; i++ {
		l.startPart(i)
		l.addGlyphs(i, l.outlines.glyphs()[i], l.pieceOf(i))
	}
}

// startPart makes the next glyphs a piece of their own in a labelled frame, though their neighbours move alike just now.
func (l *lettering) startPart(number int) {
	if l.options.Labelled {
		l.endPiece()
		l.label = &display.Label{Part: number + 1}
	}
}

func (l *lettering) mark(glyph int, piece motion.Piece) {
	if text := l.words; l.marks != nil && piece.Opacity > 0 && text == l.node.Words() {
		toScreen := piece.Transform.Then(l.block.Transform).Then(l.node.ToScreen)
		l.marks.note(l.node, glyph, text.Letters[text.Glyphs[glyph].Letter].Intersect(piece.Clip), toScreen)
	}
}

// addGlyphs adds an outline in the style of its first glyph, or else that glyph's picture.
func (l *lettering) addGlyphs(first int, outline *vector.Path, piece motion.Piece) {
	if piece != l.piece {
		l.endPiece()
		l.piece = piece
	}
	glyph, p := l.words.Glyphs[first], l.node.Properties
	if piece.Opacity <= 0 {
		return
	}
	if glyph.Picture != nil {
		l.fills = append(l.fills, l.emoji(glyph))
		return
	}
	if l.words.Looks != nil {
		fill := property.Paint{Colour: l.words.Looks[glyph.Run].Colour}
		if piece.Tinted > 0 {
			fill = fill.Mix(piece.Tint, piece.Tinted)
		}
		l.fills = append(l.fills, filled(along(outline), fill.In(vector.Rect{Max: l.words.Size})))
		return
	}
	whole := vector.Rect{Max: l.words.Size}
	fill, box := p.Fill, whole
	if own := runFill(p, glyph.Run); own != nil {
		fill, box = *own, l.outlines.runs[glyph.Run]
	}
	if piece.Tinted > 0 {
		fill = fill.Mix(piece.Tint, piece.Tinted)
	}
	l.fills = append(l.fills, filled(along(outline), fill.In(box)))
	if hasStroke(p) {
		l.strokes = append(l.strokes, outerStroke(outline, p, p.Stroke.In(whole), fill.Opaque()))
	} else {
		l.strokes = append(l.strokes, sketch(l.node, outline, whole, glyph.Size/50))
	}
}

// runFill returns nil for a run that has no fill of its own.
func runFill(p *property.Set, run int) *property.Paint {
	if !p.Number.IsZero() || run >= len(p.Runs) {
		return nil
	}
	return p.Runs[run].Fill
}

// outerStroke keeps to the outside of letters, so that it neither thins them nor shows where a variable font's contours overlap.
func outerStroke(outline *vector.Path, p *property.Set, paint display.Paint, covered bool) *display.Item {
	pen := penOf(p)
	pen.Width *= 2
	item := trimmedStroke(outline, p, pen, paint)
	if item != nil && !covered {
		item.Mask = &display.Mask{Item: filled(along(outline), solid(white)), Inverted: true}
	}
	return item
}

func (s *sample) emoji(glyph typeset.Glyph) *display.Item {
	if s.options.Images == nil {
		return nil
	}
	picture := &display.Image{ID: s.options.Images.Glyph(glyph.Picture.ID), Rect: glyph.Transform().Bounds(glyph.Picture.Box)}
	return &display.Item{Transform: vector.Identity, Opacity: 1, Image: picture}
}

func (l *lettering) endPiece() {
	item := stack(append(l.strokes, l.fills...)...)
	l.strokes, l.fills = l.strokes[:0], l.fills[:0]
	if item == nil || l.piece.Clipped && l.piece.Clip.Empty() {
		return
	}
	if l.piece.Clipped {
		item.Clip = new(rounded(l.piece.Clip.Intersect(item.Bounds().Outset(1)), evenly(0)))
	}
	item.Label = l.label
	item.Transform, item.Opacity, item.Blur = l.piece.Transform, min(l.piece.Opacity, 1), l.piece.Blur
	add(l.block, item)
}
