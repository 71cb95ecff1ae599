package typeset

import (
	"fmt"
	"maps"
	"slices"
	"unicode"

	"caskfilm/media/speech"
)

// Measurer measures many short texts in one typeface. It is for one goroutine.
type Measurer struct {
	stack  *fontStack
	widths map[string]float64
}

// Measurer returns one for a typeface.
func (f *Fonts) Measurer(t Typeface) (*Measurer, error) {
	stack, err := f.stack(Style{Typeface: t})
	return &Measurer{stack: stack, widths: map[string]float64{}}, err
}

// Language is that of its typeface.
func (m *Measurer) Language() speech.Language { return m.stack.style.Language }

// Width is in ems.
func (m *Measurer) Width(text string) float64 {
	width, known := m.widths[text]
	if !known {
		for _, run := range m.stack.shape(text, 0).runs {
			width += units(run.Advance) / UnitsPerEm
		}
		m.widths[text] = width
	}
	return width
}

// Files names the font files that a text is drawn from, with their sizes and times, for the cache key of its drawing.
func (m *Measurer) Files(text string) (files []string) {
	for _, font := range slices.Compact(m.stack.fontsFor(text)) {
		if font.file.path != "" {
			files = append(files, fmt.Sprint(font.file))
		}
	}
	slices.Sort(files)
	return slices.Compact(files)
}

// Missing lists the characters of all the texts so far that no font has.
func (m *Measurer) Missing() []rune {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(m.stack.missing)), func(letter rune) bool { return !unicode.IsGraphic(letter) })
}
