package draw

import (
	"fmt"
	"maps"
	"slices"
	"unicode"

	"github.com/go-text/typesetting/font"

	"caskfilm/media/speech"
)

// Measurer measures many short texts in one typeface. It is for one goroutine.
type Measurer struct {
	faces  *faceSet
	widths map[string]float64
}

// Measurer returns one for a typeface.
func (f *Fonts) Measurer(t Typeface) (*Measurer, error) {
	among, err := f.faces(t)
	return &Measurer{among, map[string]float64{}}, err
}

// Language is that of its typeface.
func (r *Measurer) Language() speech.Language { return r.faces.typeface.Language }

// Width is in ems.
func (r *Measurer) Width(text string) float64 {
	width, known := r.widths[text]
	if !known {
		for _, run := range shape(text, r.faces).runs {
			width += float64(run.Advance) / 64 / shapingSize
		}
		r.widths[text] = width
	}
	return width
}

// Files names the font files that a text is drawn from, with their sizes and times, so that a drawing of it can be cached without being made.
func (r *Measurer) Files(text string) (files []string) {
	var used []*font.Font
	for _, face := range r.faces.facesFor(text) {
		if !slices.Contains(used, face.Font) {
			used = append(used, face.Font)
		}
	}
	r.faces.fonts.mu.Lock()
	defer r.faces.fonts.mu.Unlock()
	for version, fonts := range r.faces.fonts.files {
		if slices.ContainsFunc(fonts, func(f *font.Font) bool { return slices.Contains(used, f) }) {
			files = append(files, fmt.Sprint(version))
		}
	}
	slices.Sort(files)
	return files
}

// Missing lists the characters of all the texts so far that no font has.
func (r *Measurer) Missing() []rune {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(r.faces.missing)), func(letter rune) bool { return !unicode.IsGraphic(letter) })
}
