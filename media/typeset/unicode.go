package typeset

import (
	"strings"
	"unicode"

	"github.com/go-text/typesetting/harfbuzz"
	unicodebidi "golang.org/x/text/unicode/bidi"
	"golang.org/x/text/unicode/norm"

	"caskfilm/media/speech"
)

// Normalise composes a text's accents, and leaves it one kind of new line and no tab.
func Normalise(text string) string { return whitespaceNormaliser.Replace(norm.NFC.String(text)) }

var whitespaceNormaliser = strings.NewReplacer(
	"\r\n", "\n", "\r", "\n", "\v", "\n", "\f", "\n", "\u0085", "\n", "\u2028", "\n", "\u2029", "\n",
	"\x1c", "\n", "\x1d", "\n", "\x1e", "\n", // which also end a paragraph, by the rules of direction
	"\t", " ",
)

// withBreakMarks mends Unicode's rules, which let no line break between Thai words and let one break inside a Korean word.
func withBreakMarks(text []rune) (letters []rune, places []int) {
	const mayBreak, mayNotBreak = '\u200b', '\u2060'
	starts := speech.WordStarts(text)
	for i, r := range text {
		if len(starts) > 0 && starts[0] == i {
			letters, places, starts = append(letters, mayBreak), append(places, i-1), starts[1:]
		} else if i > 0 && isHangulSyllable(text[i-1]) && isHangulSyllable(r) {
			letters, places = append(letters, mayNotBreak), append(places, i-1)
		}
		letters, places = append(letters, r), append(places, i)
	}
	return letters, places
}

func isHangulSyllable(r rune) bool { return r >= '가' && r <= '힣' }

// Visible reports whether a text has more than spaces and characters that only act on others.
func Visible(text string) bool { return strings.ContainsFunc(text, isVisible) }

func isVisible(r rune) bool {
	return !unicode.IsSpace(r) && !unicode.IsControl(r) && !harfbuzz.IsDefaultIgnorable(r)
}

// RightToLeft reports whether the first letter of a text that has a direction runs so.
func RightToLeft(text string) bool {
	for _, r := range text {
		switch properties, _ := unicodebidi.LookupRune(r); properties.Class() {
		case unicodebidi.L:
			return false
		case unicodebidi.R, unicodebidi.AL:
			return true
		}
	}
	return false
}

// MinLineHeight keeps lines from touching in scripts that stack marks over and under their letters.
func MinLineHeight(text string) (ems float64) {
	for _, r := range text {
		switch {
		case r < 'ก':
		case unicode.Is(unicode.Myanmar, r):
			ems = max(ems, 1.6)
		case unicode.Is(unicode.Khmer, r):
			ems = max(ems, 1.45)
		case unicode.In(r, unicode.Thai, unicode.Lao):
			ems = max(ems, 1.22)
		}
	}
	return ems
}
