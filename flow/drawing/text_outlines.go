package drawing

import (
	"sync"

	"caskfilm/flow/evaluate"
	"caskfilm/media/raster"
	"caskfilm/media/typeset"
	"caskfilm/media/vector"
)

// textOutlines is a block's glyphs as paths in its own coordinates.
type textOutlines struct {
	block     *typeset.Block
	stretches []stretch
	// runs has the bounds of each run's ink.
	runs   map[int]vector.Rect
	glyphs func() []*vector.Path
}

// stretch is the neighbouring glyphs of one run on one line, or else one picture.
type stretch struct {
	from, to int
	outline  *vector.Path
}

func (d *Drawer) outlinesOf(n *evaluate.Node) *textOutlines {
	if known, ok := d.outlines.Load(n.Model.ID); ok && known.(*textOutlines).block == n.Text.Block {
		return known.(*textOutlines)
	}
	made := newTextOutlines(n.Text.Block)
	d.outlines.Store(n.Model.ID, made)
	return made
}

func newTextOutlines(block *typeset.Block) *textOutlines {
	o, glyphs := &textOutlines{block: block, runs: map[int]vector.Rect{}}, block.Glyphs
	for from := 0; from < len(glyphs); {
		first, to := glyphs[from], from+1
		for to < len(glyphs) && goTogether(first, glyphs[to]) {
			to++
		}
		outline := outlineOfGlyphs(glyphs[from:to], vector.Identity)
		o.stretches = append(o.stretches, stretch{from: from, to: to, outline: outline})
		if !outline.Empty() {
			o.extendRun(first.Run, outline.Bounds())
		}
		from = to
	}
	o.glyphs = sync.OnceValue(func() []*vector.Path {
		paths := make([]*vector.Path, len(glyphs))
		for i := range glyphs {
			paths[i] = outlineOfGlyphs(glyphs[i:i+1], vector.Identity)
		}
		return paths
	})
	return o
}

func goTogether(a, b typeset.Glyph) bool {
	return a.Run == b.Run && a.Line == b.Line && a.Picture == nil && b.Picture == nil
}

func (o *textOutlines) extendRun(run int, ink vector.Rect) {
	if known, ok := o.runs[run]; ok {
		ink = raster.BoundingBox(known.Min, known.Max, ink.Min, ink.Max)
	}
	o.runs[run] = ink
}

func outlineOfGlyphs(glyphs []typeset.Glyph, m vector.Affine) *vector.Path {
	var outline vector.Builder
	for _, glyph := range glyphs {
		outline.Append(glyph.Path, glyph.Transform().Then(m))
	}
	return outline.Path()
}
