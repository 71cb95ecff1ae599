package evaluate

import (
	"cmp"
	"math"

	"caskfilm/flow/layout"
	"caskfilm/flow/motion"
	"caskfilm/flow/property"
	"caskfilm/media/display"
	"caskfilm/media/raster"
	"caskfilm/media/typeset"
	"caskfilm/media/vector"
)

// Text is a text node's words, set.
type Text struct {
	*typeset.Block
	// Origin is where the block's top left corner is in the node.
	Origin vector.Point
	// Motion is nil while its letters are at rest.
	Motion *motion.Text
	// Looks, if set, has one for each run, in place of the node's paints. Caret is then the colour of that.
	Looks []Look
	Caret display.Colour
	// Err says why a font could not be used. The built-in one then stands in.
	Err error
}

// Box holds the lines, in the node's coordinates.
func (t *Text) Box() vector.Rect { return raster.RectAt(t.Origin, t.Size) }

// wrapper sets one node's text for the layout, and keeps the block that it chose.
type wrapper struct {
	scene *Scene
	memo  *blockMemo
	text  typeset.Text
	// value is the counter's, when it was laid out.
	value float64
	// hidden is the width that is clipped away for now, and that the text may use all the same.
	hidden        float64
	whole, chosen setBlock
}

func measureText(s *Scene, n *layout.Node, e *entry, p *property.Set) {
	w := &wrapper{scene: s, memo: &e.blocks, text: s.textOf(e, p), value: p.Value}
	unlimited := w.text
	unlimited.MaxSize, unlimited.Shrink, unlimited.Balance = vector.Point{}, false, false
	w.whole = w.memo.typeset(s.options.Fonts, unlimited)
	n.Text = w
}

func (w *wrapper) Widths() (narrowest, widest float64) {
	if w.text.Shrink || w.text.MaxLines > 0 {
		return 0, w.whole.Size.X
	}
	return w.whole.longestWord, w.whole.Size.X
}

func (w *wrapper) Wrap(width float64) (size vector.Point, baseline float64) {
	width += w.hidden
	w.text.MaxSize.X = width
	w.chosen = w.whole
	if tall := w.text.MaxSize.Y; w.whole.Size.X > width || w.whole.Truncated || w.text.Shrink && tall > 0 && w.whole.Size.Y > tall {
		w.chosen = w.memo.typeset(w.scene.options.Fonts, w.text)
	}
	if len(w.chosen.Lines) > 0 {
		baseline = w.chosen.Lines[0].Baseline
	}
	return w.chosen.Size, baseline
}

func completeText(s *Scene, n *Node) {
	w, p, room := n.slot.Text.(*wrapper), n.Properties, n.Box.Size()
	set, text := w.chosen, w.text
	counting := p.Value != w.value // an operation changes the number, and not the layout
	cramped := !counting && p.TextFit != property.None && set.Size.Y > room.Y+1e-6
	if counting {
		text.Runs = s.runsOf(n.entry, p)
		text.Shrink = false
		for i := range text.Runs {
			text.Runs[i].Size *= set.Scale
		}
		if len(set.Lines) < 2 {
			text.MaxSize.X = 0
		}
	}
	if cramped {
		limitHeight(&text, p, room.Y)
	}
	if counting || cramped {
		set = w.memo.typeset(s.options.Fonts, text)
	}
	share := vector.Pt(float64(text.Align), verticalShares[p.VerticalAlign])
	n.Text = &Text{Block: set.Block, Origin: room.Sub(set.Size).Mul(share), Err: set.err}
}

var verticalShares = map[property.VerticalAlign]float64{property.Centre: 0.5, property.Bottom: 1}

func (s *Scene) textOf(e *entry, p *property.Set) typeset.Text {
	text := typeset.Text{
		Runs:       s.runsOf(e, p),
		LineHeight: p.LineHeight,
		Align:      e.textAlign(),
		MaxLines:   p.MaxLines,
		Shrink:     p.TextFit == property.Shrink,
	}
	text.Balance = p.Width.Sizing == property.Hug && e.parent.resting.Layout == property.Free || text.Align == typeset.Centre
	if !e.givesLineHeight {
		chooseLeading(&text, motion.Unit(s.Frame().Size()))
	}
	if height := cmp.Or(p.Height.Pixels, p.MaxHeight); height > 0 && p.TextFit != property.None {
		limitHeight(&text, p, height)
	}
	return text
}

// limitHeight makes a text shrink, or lose lines, to fit a height.
func limitHeight(text *typeset.Text, p *property.Set, height float64) {
	if text.Shrink {
		text.MaxSize.Y = height
		return
	}
	lines := max(int(math.Floor(height/(cmp.Or(text.MultilineHeight, text.LineHeight)*p.FontSize)+1e-6)), 1)
	text.MaxLines = min(cmp.Or(text.MaxLines, lines), lines)
}

// textAlign follows how the node itself is aligned, unless it is given.
func (e *entry) textAlign() typeset.Align {
	p, around := e.resting, e.parent.resting
	if e.givesTextAlign {
		return textAligns[p.TextAlign]
	}
	if place, placed := p.Place.Fraction(); placed && (p.Absolute || around.Layout == property.Free) {
		return typeset.Align(place.X)
	}
	if around.Layout == property.Column && p.AlignSelf != property.Auto {
		return columnAligns[p.AlignSelf]
	}
	if align, follows := columnAligns[around.Align]; around.Layout == property.Column && follows {
		return align
	}
	if typeset.RightToLeft(p.Words()) {
		return typeset.Right
	}
	return typeset.Left
}

var (
	textAligns   = map[property.TextAlign]typeset.Align{property.Centre: typeset.Centre, property.Right: typeset.Right}
	columnAligns = map[property.Alignment]typeset.Align{property.Centre: typeset.Centre, property.End: typeset.Right}
)

// runsOf returns one run for each of the node's, or one for all its words.
func (s *Scene) runsOf(e *entry, p *property.Set) []typeset.Run {
	given := p.Runs
	if len(given) == 0 || !p.Number.IsZero() {
		given = property.Runs{{Text: p.Words()}}
	}
	runs := make([]typeset.Run, len(given))
	for i, run := range given {
		style := typeset.Style{
			Typeface:    s.Typeface(cmp.Or(run.Font, p.Font), cmp.Or(run.FontWeight, p.FontWeight), *cmp.Or(run.Italic, &p.Italic)),
			Size:        cmp.Or(run.FontSize, p.FontSize),
			Tabular:     !p.Number.IsZero(),
			NoLigatures: e.movesLetters,
		}
		style.LetterSpacing = *cmp.Or(run.LetterSpacing, &p.LetterSpacing) / style.Size
		runs[i] = typeset.Run{Text: s.Filled(run.Text), Style: style}
	}
	return runs
}

// Filled returns a text with its {{names}} replaced, where they have values.
func (s *Scene) Filled(text string) string {
	if s.options.Fill == nil {
		return text
	}
	return s.options.Fill(text)
}
