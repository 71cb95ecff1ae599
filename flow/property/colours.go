package property

import (
	"slices"
	"strings"
	"unicode"

	"caskfilm/internal/fault"
	"caskfilm/internal/limit"
	"caskfilm/internal/lists"
	"caskfilm/media/css"
	"caskfilm/media/display"
)

// maxColours is the longest list of them.
const maxColours = 500

// Colours is a list of colours.
type Colours []display.Colour

// colourNames divides a JSON list, or colours between spaces or commas.
func colourNames(given Value) ([]string, bool) {
	text := strings.Map(func(r rune) rune {
		if strings.ContainsRune(`[]"`, r) || unicode.IsSpace(r) {
			return ' '
		}
		return unicode.ToLower(r)
	}, given.String())
	return css.Split(text, func(r rune) bool { return r == ',' || r == ' ' })
}

var coloursCodec = typed[Colours]{
	of: ColoursType,
	read: func(p *Property, given Value, theme Theme) (colours Colours, err error) {
		names, balanced := colourNames(given)
		if !balanced {
			return nil, fault.Invalid(`%s must be a list of colours, such as ["accent", "#ff8800"]`, p.Name)
		}
		if err := limit.CheckList(string(p.Name), len(names), maxColours); err != nil {
			return nil, err
		}
		for _, name := range names {
			colour, err := ParseColour(name, theme)
			if err != nil {
				return nil, named(p, err)
			}
			colours = append(colours, colour)
		}
		return colours, nil
	},
	write: func(colours Colours) Value { return Text(strings.Join(lists.Map(colours, FormatColour), ", ")) },
	store: func(given Value) Value {
		names, _ := colourNames(given)
		return Text(strings.Join(names, ", "))
	},
	blend: func(p *Property, from, to Colours) func(float64) Colours {
		if len(from) == 0 || len(to) == 0 {
			return nil
		}
		return func(progress float64) Colours {
			between := make(Colours, max(len(from), len(to)))
			for i := range between {
				between[i] = p.mixColours(from[i%len(from)], to[i%len(to)], progress)
			}
			return between
		}
	},
}

// Colour returns one that every theme has.
func (t Theme) Colour(name string) display.Colour {
	colour, _ := ParseColour(name, t)
	return colour
}

// These follow a theme's accents, in this order but for those that look like one before them.
var (
	accentsOnDark  = strings.Fields("#ffc453 #ff7aa8 #62dd8f #5aa9ff #c792ff #ff8f4d #3fd8e8 #e8e3d3 #ff5c5c #b8e05a #8d9bb8 #c9976b")
	accentsOnLight = strings.Fields("#0a8a7c #c46a00 #7a3fd6 #1673c9 #4d8a12 #d23434 #c2257a #3b4258 #8a5a2b #00a3c4 #9a8f00 #8b93a7")
)

// Accents returns at least twelve colours that can be told apart: some that were chosen, the theme's accents, and others that suit it.
func (t Theme) Accents(chosen Colours) Colours {
	others := accentsOnLight
	if t.Colour("background").IsDark() {
		others = accentsOnDark
	}
	waiting := lists.Map(slices.Concat([]string{"accent", "accent_2"}, others), t.Colour)
	accents := slices.Clone(chosen)
	for _, apart := range []float64{0.115, 0.08, 0.05, 0} {
		waiting = slices.DeleteFunc(waiting, func(colour display.Colour) bool {
			if slices.ContainsFunc(accents, func(other display.Colour) bool { return colour.Distance(other) < apart }) {
				return false
			}
			accents = append(accents, colour)
			return true
		})
	}
	return accents
}
