package property

import (
	"maps"
	"slices"
	"strings"

	"golang.org/x/image/colornames"

	"caskfilm/internal/fault"
	"caskfilm/media/css"
	"caskfilm/media/display"
)

// ParseColour reads a theme's name or a CSS colour: hex, a name, rgb(), hsl() or color-mix().
// A name or hex may have a percentage of opacity: accent/40.
func ParseColour(text string, theme Theme) (display.Colour, error) {
	text = strings.ToLower(strings.TrimSpace(text))
	if function, arguments, isCall := css.CutCall(text); isCall {
		if function == mixFunction {
			return parseMix(arguments, theme)
		}
		return css.ParseColour(text)
	}
	name, opacity, faded := strings.Cut(text, "/")
	colour, err := parseColourName(strings.TrimSpace(name), theme)
	if err != nil || !faded {
		return colour, err
	}
	digits, isPercent := strings.CutSuffix(opacity, "%")
	percent, ok := css.ParseNumber(digits)
	if !ok || percent < 0 || percent > 100 {
		return colour, fault.Invalid("the opacity in %.80q must be a percentage from 0 to 100, as in accent/40", text)
	}
	if percent < 1 && !isPercent { // accent/0.4 is meant as CSS would take it
		percent *= 100
	}
	colour.A *= float32(percent / 100)
	return colour, nil
}

func parseColourName(name string, theme Theme) (display.Colour, error) {
	text, themed := theme.Colours[respell(name)]
	if !themed {
		text = name
	}
	if colour, err := css.ParseColour(text); err == nil {
		return colour, nil
	}
	if name == "" || name[0] == '#' {
		return display.Colour{}, fault.Invalid(`%.80q is not a colour; hex has 3, 4, 6 or 8 digits, as in "#ff8800"`, name)
	}
	own := slices.Sorted(maps.Keys(theme.Colours))
	nearest, _ := fault.Nearest(name, slices.Values(slices.Concat(own, colornames.Names)))
	return display.Colour{}, fault.Invalid(`%.80q is not a colour; the nearest is %s. Use hex such as "#ff8800", rgb(), hsl() or the theme's: %s`,
		name, nearest, joinNames(own))
}

// FormatColour writes a colour in hex.
func FormatColour(c display.Colour) string { return css.InBytes(c).String() }

// Contrast is WCAG's ratio between two colours, as if they were opaque.
func Contrast(a, b display.Colour) float64 { return css.InBytes(a).Contrast(css.InBytes(b)) }

// storePaint keeps a colour or a gradient as it was typed, so that it follows the theme.
func storePaint(given Value) Value {
	return Text(strings.Join(strings.Fields(strings.ToLower(given.String())), " "))
}

var colourCodec = typed[display.Colour]{
	of: ColourType,
	read: func(p *Property, given Value, theme Theme) (display.Colour, error) {
		if _, err := readText(p, given, theme); err != nil {
			return display.Colour{}, err
		}
		colour, err := ParseColour(given.String(), theme)
		return colour, named(p, err)
	},
	write: func(colour display.Colour) Value { return Text(FormatColour(colour)) },
	store: storePaint,
	blend: func(p *Property, from, to display.Colour) func(float64) display.Colour {
		return func(progress float64) display.Colour { return p.mixColours(from, to, progress) }
	},
}

func (p *Property) mixColours(from, to display.Colour, progress float64) display.Colour {
	if p.inSRGB {
		return display.MixSRGB(from, to, progress)
	}
	return mixOklab(from, to, progress)
}

func mixOklab(from, to display.Colour, progress float64) display.Colour {
	return from.Mix(to, min(max(progress, 0), 1))
}
