package evaluate

import (
	"math"
	"strings"
	"unicode"

	"caskfilm/media/typeset"
)

// chooseLeading opens the usual line height for scripts that need more, and closes it up between the lines of a headline.
// A unit is how many pixels stand for one at 1080p.
func chooseLeading(text *typeset.Text, unit float64) {
	const tightest, bodySize, headlineSize = 1.05, 56, 110
	smallest, mayTighten := math.Inf(1), true
	for _, run := range text.Runs {
		text.LineHeight = max(text.LineHeight, typeset.MinLineHeight(run.Text))
		smallest = min(smallest, run.Size/unit)
		mayTighten = mayTighten && !strings.ContainsFunc(run.Text, isTall)
	}
	if mayTighten && smallest > bodySize {
		share := min((smallest-bodySize)/(headlineSize-bodySize), 1)
		text.MultilineHeight = text.LineHeight + (tightest-text.LineHeight)*share
	}
}

// isTall reports whether a character may touch a tight line above it: an accented capital, an emoji, or one of a taller script.
func isTall(r rune) bool {
	const lastCyrillic, lastCurrency = 'ԯ', '\u20cf'
	switch {
	case r <= unicode.MaxASCII:
		return false
	case unicode.IsUpper(r):
		return !('Α' <= r && r <= 'Ω' || 'А' <= r && r <= 'Я' && r != 'Й')
	case unicode.IsLetter(r):
		return r > lastCyrillic
	}
	return unicode.IsMark(r) || r > lastCurrency
}
