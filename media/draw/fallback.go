package draw

import (
	"slices"
	"strings"
	"unicode"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/fontscan"
	"github.com/go-text/typesetting/language"
	"github.com/go-text/typesetting/shaping"
	"github.com/rivo/uniseg"

	"caskfilm/media/speech"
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

func isEmojiFamily(family string) bool {
	return strings.Contains(font.NormalizeFamily(family), "emoji")
}

// fallbackPenalty scores a font as the one to draw a character that the chosen font lacks.
func fallbackPenalty(footprint fontscan.Footprint, r rune, wanted presentation, written speech.Language) (penalty float64, suits bool) {
	const decisive = 2e4
	named := func(part string) bool { return strings.Contains(footprint.Family, part) }
	emoji := isEmojiFamily(footprint.Family)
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

// faceSet finds a font for each character of some texts in one language. Unlike fonts, faces cannot be shared between goroutines.
type faceSet struct {
	fonts    *Fonts
	typeface Typeface
	// inUse starts with the chosen face and the built-in one.
	inUse    []*font.Face
	resolved map[faceKey]*font.Face
	missing  map[rune]bool
	shaper   shaping.HarfbuzzShaper
}

type faceKey struct {
	letter       rune
	presentation presentation
}

func (f *Fonts) faces(t Typeface) (*faceSet, error) {
	chosen, err := f.find(t)
	if err != nil {
		return nil, err
	}
	all := &faceSet{fonts: f, typeface: t, resolved: map[faceKey]*font.Face{}, missing: map[rune]bool{}}
	all.add(chosen)
	all.add(t.bestMatch(builtIn()))
	return all, nil
}

func (f *faceSet) chosen() *font.Face { return f.inUse[0] }

func (f *faceSet) add(found *font.Font) *font.Face {
	if i := slices.IndexFunc(f.inUse, func(face *font.Face) bool { return face.Font == found }); i >= 0 {
		return f.inUse[i]
	}
	face := font.NewFace(found)
	face.SetVariations([]font.Variation{{Tag: opentype.MustNewTag("wght"), Value: float32(f.typeface.weight())}})
	f.inUse = append(f.inUse, face)
	return face
}

func hasGlyph(face *font.Face, r rune) bool {
	_, ok := face.NominalGlyph(r)
	return ok
}

// canDraw reports whether a face has a character in a form that can be painted.
func canDraw(face *font.Face, r rune) bool {
	id, drawn := face.NominalGlyph(r)
	if drawn {
		_, drawn = glyphOf(face, id, Point{}, 1)
	}
	return drawn
}

// find returns nil if no font has the character in that presentation.
func (f *faceSet) find(r rune, wanted presentation) *font.Face {
	face, known := f.resolved[faceKey{r, wanted}]
	if !known {
		face = f.search(r, wanted)
		f.resolved[faceKey{r, wanted}] = face
	}
	return face
}

func (f *faceSet) search(r rune, wanted presentation) *font.Face {
	for _, face := range f.inUse {
		if (wanted == either && r >= firstEmoji || isEmojiFamily(face.Describe().Family) == (wanted == asEmoji)) && canDraw(face, r) {
			return face
		}
	}
	score := func(footprint fontscan.Footprint) (float64, bool) {
		return fallbackPenalty(footprint, r, wanted, f.typeface.Language)
	}
	for found := range f.fonts.ranked(f.typeface, score) {
		if canDraw(font.NewFace(found), r) {
			return f.add(found)
		}
	}
	if wanted == asEmoji {
		return f.find(r, either)
	}
	return nil
}

// facesFor returns the face for each letter of a text.
// An accent or a joiner must be shaped with its letter, and a space takes the face of the words before it.
func (f *faceSet) facesFor(text string) (each []*font.Face) {
	base := f.chosen()
	if isEmojiFamily(base.Describe().Family) { // whose space is as wide as a picture
		base = f.inUse[1]
	}
	textFace := base
	for state := -1; text != ""; {
		var cluster string
		var columns int
		cluster, text, columns, state = uniseg.FirstGraphemeClusterInString(text, state)
		wanted, face := presentationOf(cluster, columns), textFace
		for i, r := range cluster {
			joins := i > 0 && hasGlyph(face, r) && (wanted == asEmoji || language.LookupScript(r) == language.Inherited)
			if isVisible(r) && !joins {
				face = f.find(r, wanted)
				if face == nil {
					face, f.missing[r] = f.chosen(), true
				}
			}
			each = append(each, face)
			if unicode.IsLetter(r) && isVisible(r) && wanted != asEmoji || face == base {
				textFace = face
			}
		}
	}
	return each
}

// ResolveFace lets the shaper's segmenter divide text by direction and script alone. It sees one character at a time, and so no selector.
func (f *faceSet) ResolveFace(rune) *font.Face { return f.chosen() }
