package draw

import (
	"slices"
	"strings"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/fontscan"
	"github.com/go-text/typesetting/language"
)

// fallbackTraits are parts of families' names, and what they count against a font as a stand-in beside a sans.
var fallbackTraits = map[string]float64{"sans": -4000, "gothic": -4000, "noto": -1000, "mono": 8000, "serif": 2000, "lastresort": 1e6, "unifont": 1e5}

// fallback finds a font for a character.
func (f *Fonts) fallback(t Typeface, r rune) *font.Font {
	const firstEmoji = 0x2600
	return f.best(t, func(print fontscan.Footprint) (penalty float64, suits bool) {
		for trait, counts := range fallbackTraits {
			if strings.Contains(print.Family, trait) {
				penalty += counts
			}
		}
		if r >= firstEmoji && strings.Contains(print.Family, "emoji") {
			penalty -= 1e4
		}
		return penalty, print.Runes.Contains(r)
	})
}

// faces gives the shaper a font for each character of one text. Unlike fonts, faces cannot be shared between goroutines.
type faces struct {
	fonts    *Fonts
	typeface Typeface
	// inUse starts with the chosen face and the built-in one.
	inUse []*font.Face
	// latest is preferred for an accent or a joiner, which must be shaped with its letter.
	latest  *font.Face
	lacking map[rune]bool
}

func (f *Fonts) faces(t Typeface) (*faces, error) {
	chosen, err := f.find(t)
	if err != nil {
		return nil, err
	}
	all := &faces{fonts: f, typeface: t, lacking: map[rune]bool{}}
	all.latest = all.add(chosen)
	all.add(t.likest(builtIn()))
	return all, nil
}

func (f *faces) add(found *font.Font) *font.Face {
	face := font.NewFace(found)
	face.SetVariations([]font.Variation{{Tag: opentype.MustNewTag("wght"), Value: float32(f.typeface.weight())}})
	f.inUse = append(f.inUse, face)
	return face
}

func (f *faces) ResolveFace(r rune) *font.Face {
	has := func(face *font.Face) bool {
		_, ok := face.NominalGlyph(r)
		return ok
	}
	if language.LookupScript(r) == language.Inherited && has(f.latest) {
		return f.latest
	}
	if i := slices.IndexFunc(f.inUse, has); i >= 0 {
		f.latest = f.inUse[i]
	} else if !f.lacking[r] {
		if found := f.fonts.fallback(f.typeface, r); found != nil {
			f.latest = f.add(found)
		} else {
			f.lacking[r] = true
		}
	}
	return f.latest
}
