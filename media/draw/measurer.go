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
	faces, err := f.faces(t)
	return &Measurer{faces: faces, widths: map[string]float64{}}, err
}

// Language is that of its typeface.
func (m *Measurer) Language() speech.Language { return m.faces.typeface.Language }

// Width is in ems.
func (m *Measurer) Width(text string) float64 {
	width, known := m.widths[text]
	if !known {
		for _, run := range shape(text, m.faces).runs {
			width += float64(run.Advance) / 64 / shapingSize
		}
		m.widths[text] = width
	}
	return width
}

// Files names the font files that a text is drawn from, with their sizes and times, for the cache key of its drawing.
func (m *Measurer) Files(text string) (files []string) {
	var used []*font.Font
	for _, face := range m.faces.facesFor(text) {
		if !slices.Contains(used, face.Font) {
			used = append(used, face.Font)
		}
	}
	m.faces.fonts.mu.Lock()
	defer m.faces.fonts.mu.Unlock()
	for version, fonts := range m.faces.fonts.files {
		if slices.ContainsFunc(fonts, func(f *font.Font) bool { return slices.Contains(used, f) }) {
			files = append(files, fmt.Sprint(version))
		}
	}
	slices.Sort(files)
	return files
}

// Missing lists the characters of all the texts so far that no font has.
func (m *Measurer) Missing() []rune {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(m.faces.missing)), func(letter rune) bool { return !unicode.IsGraphic(letter) })
}
