package paint

import (
	"image"

	"caskfilm/media/raster/kernel"
)

// brush says where in a tile a shader draws.
type brush struct {
	*op
	span
	// corner is the span's top left pixel, in the canvas.
	corner image.Point
	// cover is the region's coverage of the span, or nil if that is full. A shader may spoil it.
	cover []int16
}

// replaces reports whether nothing is left of the span, given whether the shader has turned out to be opaque.
func (b brush) replaces(opaque bool) bool {
	return (opaque || b.hides) && b.cover == nil && b.opacity == one
}

// shader gives an op its colours.
type shader interface {
	shade(w *worker, t *tile, b brush) error
}

// solid is the shader of one colour, which is not premultiplied.
type solid [4]int16

func (s solid) shade(w *worker, t *tile, b brush) error {
	if b.replaces(false) {
		for c, value := range s {
			kernel.Fill(b.of(&t[c]), value)
		}
		if w.channels > grain {
			clear(b.of(&t[grain]))
		}
		return nil
	}
	cover := b.cover
	if cover == nil {
		cover = ones[:]
	}
	s.tint(t, b.span, cover, b.opacity)
	if w.channels > grain && b.hides && b.opacity == one {
		kernel.Tint(b.of(&t[grain]), cover, 0, one)
	}
	return nil
}

func (s solid) tint(t *tile, rows span, cover []int16, opacity int16) {
	opacity = times(opacity, s[alpha])
	s[alpha] = one
	for c, value := range s {
		kernel.Tint(rows.of(&t[c]), cover, value, opacity)
	}
}

// lay draws the worker's source, which is premultiplied, on a tile.
func (w *worker) lay(t *tile, b brush, opaque bool) {
	source, channels := &w.source, w.channels
	if b.opacity < one || !opaque && !b.hides {
		// Bands show through what is not opaque.
		channels = grain
		if b.smooth {
			w.addGrain(t, b)
		}
	}
	if opaque || b.hides {
		part := b.cover
		if part == nil {
			part = b.of(&w.cover)
			kernel.Fill(part, b.opacity)
		} else if b.opacity < one {
			kernel.Tint(part, ones[:], 0, one-b.opacity)
		}
		for c := range channels {
			kernel.Lerp(b.of(&t[c]), b.of(&t[c]), b.of(&source[c]), part)
		}
		return
	}
	if b.cover != nil {
		for c := range channels {
			multiply(b.of(&source[c]), b.of(&source[c]), b.cover)
		}
	}
	for c := range channels {
		kernel.Over(b.of(&t[c]), b.of(&t[c]), b.of(&source[c]), b.of(&source[alpha]), b.opacity)
	}
}

// addGrain adds that of the worker's source to a tile's.
func (w *worker) addGrain(t *tile, b brush) {
	more := b.of(&w.source[grain])
	if b.cover != nil {
		multiply(more, more, b.cover)
	}
	kernel.Tint(b.of(&t[grain]), more, one, one)
}

// cast draws a colour through the alpha of the worker's source.
func (w *worker) cast(t *tile, b brush, colour solid) {
	shade := b.of(&w.source[alpha])
	if b.cover != nil {
		multiply(shade, shade, b.cover)
	}
	colour.tint(t, b.span, shade, b.opacity)
	if b.smooth {
		w.addGrain(t, b)
	}
}
