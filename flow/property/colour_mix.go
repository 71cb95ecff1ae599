package property

import (
	"strings"
	"unicode"

	"caskfilm/internal/fault"
	"caskfilm/media/css"
	"caskfilm/media/display"
)

const mixFunction = "color-mix"

var mixers = map[string]func(from, to display.Colour, progress float64) display.Colour{"in srgb": css.Mix, "in oklab": mixOklab}

var errMix = fault.Invalid(`write a mix like "color-mix(in srgb, accent, #ff8800 40%%)": in srgb or oklab, of two colours that are not mixes`)

// parseMix reads the arguments of CSS's color-mix().
func parseMix(arguments string, theme Theme) (display.Colour, error) {
	parts, _ := css.Split(arguments, func(r rune) bool { return r == ',' })
	if len(parts) != 3 || mixers[parts[0]] == nil || strings.Contains(arguments, mixFunction) {
		return display.Colour{}, errMix
	}
	from, fromShare, err := parseIngredient(parts[1], theme)
	if err != nil {
		return display.Colour{}, err
	}
	to, toShare, err := parseIngredient(parts[2], theme)
	if err != nil {
		return display.Colour{}, err
	}
	part, whole := 0.5, 1.0
	switch {
	case fromShare != nil && toShare != nil:
		part, whole = *toShare, *fromShare+*toShare
	case fromShare != nil:
		part = 1 - *fromShare
	case toShare != nil:
		part = *toShare
	}
	if whole == 0 {
		return display.Colour{}, nil
	}
	return mixers[parts[0]](from, to, part/whole).Faded(min(whole, 1)), nil
}

// parseIngredient reads a colour, and the percentage that may follow it, as a fraction.
func parseIngredient(text string, theme Theme) (colour display.Colour, share *float64, err error) {
	words, _ := css.Split(text, unicode.IsSpace)
	if len(words) == 2 {
		digits, isPercent := strings.CutSuffix(words[1], "%")
		percent, isNumber := css.ParseNumber(digits)
		if !isPercent || !isNumber || percent < 0 || percent > 100 {
			return colour, nil, fault.Invalid("%.80q must be a colour, and then a percentage from 0 to 100", text)
		}
		text, share = words[0], new(percent/100)
	}
	colour, err = ParseColour(text, theme)
	return colour, share, err
}
