package typeset

import (
	"slices"
	"unicode"

	"github.com/go-text/typesetting/language"
	"github.com/rivo/uniseg"
)

// fontStack finds a font for each character of some texts in one style. It is for one goroutine.
type fontStack struct {
	fonts *Fonts
	style Style
	// scale is its size as a part of the largest in the text.
	scale float64
	// inUse starts with the chosen font and the built-in one.
	inUse    []*Font
	resolved map[character]*Font
	missing  map[rune]bool
}

// character is a letter, and how it is asked to look.
type character struct {
	letter       rune
	presentation presentation
}

func (f *Fonts) stack(style Style) (*fontStack, error) {
	chosen, err := f.find(style.Typeface)
	if err != nil {
		return nil, err
	}
	inUse := []*Font{chosen, style.bestMatch(f.embedded()[0].fonts())}
	return &fontStack{fonts: f, style: style, scale: 1, inUse: inUse, resolved: map[character]*Font{}, missing: map[rune]bool{}}, nil
}

func (s *fontStack) chosen() *Font { return s.inUse[0] }

// base is the font of its spaces, and gives its lines their height.
func (s *fontStack) base() *Font {
	if s.chosen().emoji { // whose space is as wide as a picture
		return s.inUse[1]
	}
	return s.chosen()
}

// find returns nil if no font has the character.
func (s *fontStack) find(r rune, wanted presentation) *Font {
	c := character{letter: r, presentation: wanted}
	font, known := s.resolved[c]
	if !known {
		font = s.search(r, wanted)
		s.resolved[c] = font
	}
	return font
}

func (s *fontStack) search(r rune, wanted presentation) *Font {
	for _, font := range s.inUse {
		if (wanted == either && r >= firstEmoji || font.emoji == (wanted == asEmoji)) && font.canDraw(r) {
			return font
		}
	}
	if found := s.fonts.fallback(character{letter: r, presentation: wanted}, s.style.Typeface); found != nil {
		if !slices.Contains(s.inUse, found) {
			s.inUse = append(s.inUse, found)
		}
		return found
	}
	if wanted == asEmoji {
		return s.find(r, either)
	}
	return nil
}

// fontsFor returns the font for each character of a text.
// An accent or a joiner must be shaped with its letter, and a space takes the font of the words before it.
func (s *fontStack) fontsFor(text string) (each []*Font) {
	textFont := s.base()
	for state := -1; text != ""; {
		var cluster string
		var columns int
		cluster, text, columns, state = uniseg.FirstGraphemeClusterInString(text, state)
		wanted, font := presentationOf(cluster, columns), textFont
		for i, r := range cluster {
			joins := i > 0 && font.has(r) && (wanted == asEmoji || language.LookupScript(r) == language.Inherited)
			if isVisible(r) && !joins {
				font = s.find(r, wanted)
				if font == nil {
					font, s.missing[r] = s.chosen(), true
				}
			}
			each = append(each, font)
			if unicode.IsLetter(r) && isVisible(r) && wanted != asEmoji || font == s.base() {
				textFont = font
			}
		}
	}
	return each
}
