package typeset

import (
	"crypto/sha256"
	"fmt"

	"github.com/go-text/typesetting/font"

	"caskfilm/media/vector"
)

// PictureID names a glyph's picture by its content.
type PictureID string

// Picture is a glyph in colours of its own, as an emoji is.
type Picture struct {
	// ID finds its pixels with [Fonts.PNG].
	ID PictureID
	// Box is what it is stretched over, in ems from the glyph's origin.
	Box Rect
}

type glyphKey struct {
	face Face
	id   font.GID
}

// glyphForm is a glyph at a size of 1.
type glyphForm struct {
	path    *vector.Path
	picture *Picture
	png     []byte
	bounds  Rect
	drawn   bool
}

func (f *Fonts) formOf(key glyphKey) *glyphForm {
	const size = 512 // pixels, for coloured layers
	if form, known := f.caches().glyphs.Get(key); known {
		return form
	}
	glyph, drawn := key.face.Read(key.id, Point{}, size)
	form := &glyphForm{png: glyph.PNG, drawn: drawn}
	if glyph.PNG != nil {
		digest := sha256.Sum256(glyph.PNG)
		form.bounds = Rect{Min: glyph.Box.Min.Times(1.0 / size), Max: glyph.Box.Max.Times(1.0 / size)}
		form.picture = &Picture{ID: PictureID(fmt.Sprintf("glyph-%x", digest[:12])), Box: form.bounds}
		f.pictures.Store(form.picture.ID, key)
	} else {
		form.path = glyph.Outline.Path(vector.Affine{XX: 1.0 / size, XY: -key.face.skew() / size, YY: 1.0 / size})
		form.bounds = form.path.Bounds()
	}
	f.caches().glyphs.Add(key, form)
	return form
}

// PNG returns the picture of a glyph that these fonts have set.
func (f *Fonts) PNG(id PictureID) (file []byte, found bool) {
	key, found := f.pictures.Load(id)
	if !found {
		return nil, false
	}
	return f.formOf(key.(glyphKey)).png, true
}
