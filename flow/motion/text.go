package motion

import (
	"math"

	"caskfilm/flow/model"
	"caskfilm/flow/property"
	"caskfilm/media/mediatime"
	"caskfilm/media/raster"
	"caskfilm/media/typeset"
	"caskfilm/media/vector"
)

// Text is what a text's animators make of its pieces at one time.
type Text struct {
	// Caret, unless it is empty, is a bar to draw in the text's fill, in the block's coordinates.
	Caret vector.Rect

	layers []textLayer
}

// textLayer is one animator's pose for each piece.
type textLayer struct {
	by     model.TextUnit
	pieces []Piece
}

// Piece is how to draw some glyphs. It is comparable, so that neighbours with the same one can be drawn together.
type Piece struct {
	// Transform and Clip are in the block's coordinates. The glyphs are clipped first, if Clipped is set.
	Transform vector.Affine
	Clip      vector.Rect
	Clipped   bool
	Opacity   float64
	// Blur is a Gaussian's standard deviation.
	Blur float64
	// The fill is mixed with Tint by the share Tinted.
	Tint   property.Paint
	Tinted float64
}

// RestingPiece leaves glyphs as they are.
var RestingPiece = Piece{Transform: identity, Clip: unclipped, Opacity: 1}

// Of returns how to draw a glyph or a rule.
func (t *Text) Of(part typeset.Part) Piece {
	piece := RestingPiece
	for _, layer := range t.layers {
		next := layer.pieces[min(indexOf(part, layer.by), len(layer.pieces)-1)]
		piece.Transform = piece.Transform.Then(next.Transform)
		piece.Clip = piece.Clip.Intersect(next.Clip)
		piece.Clipped = piece.Clipped || next.Clipped
		piece.Opacity *= next.Opacity
		piece.Blur = min(piece.Blur+next.Blur, maxBlur)
		if next.Tinted > 0 {
			piece.Tint, piece.Tinted = next.Tint, next.Tinted
		}
	}
	return piece
}

func indexOf(part typeset.Part, by model.TextUnit) int {
	switch by {
	case model.Letter:
		return part.Letter
	case model.Word:
		return part.Word
	}
	return part.Line
}

// Pieces returns the boxes of a block's letters, words or lines.
func Pieces(block *typeset.Block, by model.TextUnit) (boxes []vector.Rect) {
	switch by {
	case model.Letter:
		return block.Letters
	case model.Word:
		return block.Words
	}
	for _, line := range block.Lines {
		boxes = append(boxes, line.Box)
	}
	return boxes
}

// Text plays the animators of a text that has been set in some size. It returns nil if they leave it all at rest.
func (a *Animation) Text(block *typeset.Block, fontSize float64, t mediatime.Ticks) *Text {
	var text Text
	for i := range a.presets {
		p := &a.presets[i]
		if p.Kind != model.TextOperation || !p.holds.Contains(t) {
			continue
		}
		boxes := Pieces(block, p.By)
		span := SpanOf(p.Operation, len(boxes))
		if len(boxes) == 0 || t >= span.End && p.preset.Role != Exit || t < span.Start && p.preset.Role != Entrance {
			continue
		}
		em := fontSize * block.Scale
		pieces := p.posePieces(boxes, em, a.frame, t)
		text.layers = append(text.layers, textLayer{by: p.By, pieces: pieces})
		if p.Caret && span.Contains(t) {
			text.Caret = caret(block, boxes, pieces, em)
		}
	}
	if text.layers == nil {
		return nil
	}
	return new(text)
}

func (p *playback) posePieces(boxes []vector.Rect, em float64, frame vector.Point, t mediatime.Ticks) []Piece {
	// The presets' distances are written for text of this size.
	const referenceSize = 80
	turns, pieces := newSchedule(p.Operation, len(boxes)), make([]Piece, len(boxes))
	for i, box := range boxes {
		subject := body{
			box: box, anchor: box.Centre(), frame: frame, unit: em / referenceSize,
			// Accents and descenders reach past a tight line.
			overhang:   max(1.35*em-box.Size().Y, 0) / 2,
			fromMiddle: float64(i) - float64(len(boxes)-1)/2,
		}
		posed := restingPose
		p.pose(&posed, subject, t-p.At-turns.delay(i))
		pieces[i] = posed.piece(subject.anchor)
	}
	return pieces
}

func (p *pose) piece(anchor vector.Point) Piece {
	piece := Piece{
		Transform: identity, Clip: p.clip, Clipped: p.clip != unclipped,
		Opacity: p.opacity, Blur: max(p.blur, 0), Tint: p.tint, Tinted: p.tinted,
	}
	if p.skew != 0 {
		slant := math.Tan(min(max(p.skew, -maxSkew), maxSkew) * math.Pi / 180)
		piece.Transform = vector.Affine{XX: 1, XY: slant, X: -slant * anchor.Y, YY: 1}
	}
	if p.scale != restingPose.scale || p.rotation != 0 {
		piece.Transform = piece.Transform.Then(raster.ScaleRotate(anchor, p.scale, p.rotation))
	}
	piece.Transform = piece.Transform.Then(raster.Translation(p.offset.Add(p.shift)))
	return piece
}

// caretLinger is how long the caret stays after the last letter.
const caretLinger = 400 * ms

// caret stands after the last piece that shows, or else before the first.
func caret(block *typeset.Block, boxes []vector.Rect, pieces []Piece, em float64) vector.Rect {
	const width, height, gap = 0.06, 1.0, 0.04
	beside, after := boxes[0], false
	for i, piece := range pieces {
		if piece.Opacity > 0 {
			beside, after = boxes[i], true
		}
	}
	middle := beside.Centre().Y
	for _, line := range block.Lines {
		if line.Box.Min.Y <= middle && middle < line.Box.Max.Y {
			after = after != line.RightToLeft
			middle = line.Baseline - line.CapHeight/2
			break
		}
	}
	x := beside.Min.X - (gap+width)*em
	if after {
		x = beside.Max.X + gap*em
	}
	return raster.RectAt(vector.Pt(x, middle-height*em/2), vector.Pt(width, height).Times(em))
}
