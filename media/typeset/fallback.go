package typeset

import (
	"slices"
	"strings"
	"unicode"

	"github.com/go-text/typesetting/fontscan"

	"caskfilm/media/speech"
	"caskfilm/media/typeset/glyphs"
)

// fallbackTraits are parts of families' names, and what they count against a font as a fallback beside a sans.
var fallbackTraits = map[string]float64{"sans": -4000, "gothic": -4000, "noto": -1000, "mono": 8000, "serif": 2000, "unifont": 1e5}

// placeholders are fonts that claim every character, and draw a box or nothing.
var placeholders = []string{"lastresort", "adobeblank", "adobenotdef"}

// presentation is how a character that can be either is asked to look.
type presentation int

const (
	either presentation = iota
	asText
	asEmoji
)

// presentationOf goes by a selector, and otherwise by the character's default, which makes an emoji two columns wide.
func presentationOf(cluster string, columns int) presentation {
	skinTone := func(r rune) bool { return r >= 0x1f3fb && r <= 0x1f3ff }
	switch {
	case strings.ContainsRune(cluster, '\ufe0e'):
		return asText
	case strings.ContainsAny(cluster, "\ufe0f\u20e3"), strings.ContainsFunc(cluster, skinTone):
		return asEmoji
	case columns == 2 && unicode.Is(unicode.So, []rune(cluster)[0]):
		return asEmoji
	}
	return either
}

// Before firstEmoji, what an emoji font has is mostly digits and signs for its keycaps.
const firstEmoji = 0x2600

// fallbackPenalty scores a font as the one to draw a character that the chosen font lacks.
func fallbackPenalty(footprint fontscan.Footprint, r rune, wanted presentation, written speech.Language) (penalty float64, suits bool) {
	const decisive = 2e4
	named := func(part string) bool { return strings.Contains(footprint.Family, part) }
	emoji := glyphs.IsEmojiFamily(footprint.Family)
	if !footprint.Runes.Contains(r) || slices.ContainsFunc(placeholders, named) || wanted == asEmoji && !emoji {
		return 0, false
	}
	for trait, counts := range fallbackTraits {
		if named(trait) {
			penalty += counts
		}
	}
	switch {
	case emoji && wanted == asText:
		penalty += decisive
	case emoji && r >= firstEmoji || wanted == asEmoji:
		penalty -= 2 * decisive
		if named("color") {
			penalty -= decisive
		}
	case isFamilyFor(written, footprint.Family):
		penalty -= decisive
	}
	return penalty, true
}

// fallbackQuery is a character that is sought among the system's fonts.
type fallbackQuery struct {
	character
	typeface Typeface
}

// fallback returns the system's best font for a character, or nil if none can draw it.
func (f *Fonts) fallback(c character, t Typeface) *Font {
	query := fallbackQuery{character: c, typeface: t}
	if found, known := f.caches().fallbacks.Get(query); known {
		return found
	}
	score := func(footprint fontscan.Footprint) (float64, bool) {
		return fallbackPenalty(footprint, c.letter, c.presentation, t.Language)
	}
	var best *Font
	for found := range f.ranked(t, score) {
		if found.canDraw(c.letter) {
			best = found
			break
		}
	}
	f.caches().fallbacks.Add(query, best)
	return best
}
