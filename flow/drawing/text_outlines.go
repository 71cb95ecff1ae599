package drawing

import (
	"runtime"
	"sync"
	"weak"

	"caskfilm/media/raster"
	"caskfilm/media/typeset"
	"caskfilm/media/vector"
)

// textOutlines is a block's glyphs as paths in its own coordinates.
type textOutlines struct {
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

// outlines has the *textOutlines of each block for as long as the block lives: a counter has a new one in each frame.
var outlines sync.Map

func outlinesOf(block *typeset.Block) *textOutlines {
	key := weak.Make(block)
	if known, ok := outlines.Load(key); ok {
		return known.(*textOutlines)
	}
	made := newTextOutlines(block)
	outlines.Store(key, made)
	runtime.AddCleanup(block, func(key weak.Pointer[typeset.Block]) { outlines.Delete(key) }, key)
	return made
}

func newTextOutlines(block *typeset.Block) *textOutlines {
	o, glyphs := &textOutlines{runs: map[int]vector.Rect{}}, block.Glyphs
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
