package property

import (
	"maps"
	"math"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/image/colornames"

	"caskfilm/internal/fault"
	"caskfilm/internal/limit"
	"caskfilm/media/display"
	"caskfilm/media/draw"
)

// ParseColour reads a theme's name or a CSS colour: hex, a name, rgb() or hsl(). A name or hex may have a percentage of opacity: accent/40.
func ParseColour(text string, theme Theme) (display.Colour, error) {
	text = strings.ToLower(strings.TrimSpace(text))
	if function, arguments, isCall := cutCall(text); isCall {
		return parseColourFunction(function, arguments)
	}
	name, opacity, faded := strings.Cut(text, "/")
	colour, err := parseColourName(strings.TrimSpace(name), theme)
	if err != nil || !faded {
		return colour, err
	}
	digits, isPercent := strings.CutSuffix(opacity, "%")
	percent, ok := parseFloat(digits)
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
	switch {
	case len(text) == 5 && text[0] == '#':
		text = string([]byte{text[1], text[1], text[2], text[2], text[3], text[3], text[4], text[4]})
	case text == "rebeccapurple": // the one name that CSS has and SVG 1.1 lacks
		text = "#663399"
	}
	if c, err := draw.ParseColour(text); err == nil {
		return display.Colour{R: float32(c.R) / 255, G: float32(c.G) / 255, B: float32(c.B) / 255, A: float32(c.A) / 255}, nil
	}
	if name == "" || name[0] == '#' {
		return display.Colour{}, fault.Invalid(`%.80q is not a colour; hex has 3, 4, 6 or 8 digits, as in "#ff8800"`, name)
	}
	own := slices.Sorted(maps.Keys(theme.Colours))
	nearest, _ := fault.Nearest(name, slices.Values(slices.Concat(own, colornames.Names)))
	return display.Colour{}, fault.Invalid(`%.80q is not a colour; the nearest is %s. Use hex such as "#ff8800", rgb(), hsl() or the theme's: %s`,
		name, nearest, joinNames(own))
}

// cutCall divides name(arguments).
func cutCall(text string) (function, arguments string, ok bool) {
	function, arguments, opened := strings.Cut(text, "(")
	arguments, closed := strings.CutSuffix(arguments, ")")
	return strings.TrimSpace(function), arguments, opened && closed
}

// parseColourFunction takes both the commas of CSS 3 and the spaces of CSS 4. As there, what is out of range is clamped.
func parseColourFunction(function, arguments string) (display.Colour, error) {
	bad := fault.Invalid(`%.20s(%.60s) is not a colour; write it like "rgb(255 136 0 / 50%%)" or "hsl(32 100%% 50%%)"`, function, arguments)
	words := strings.FieldsFunc(arguments, func(r rune) bool { return unicode.IsSpace(r) || r == ',' || r == '/' })
	wholes, known := map[string][4]float64{"rgb": {255, 255, 255, 1}, "hsl": {360, 100, 100, 1}}[strings.TrimSuffix(function, "a")]
	if !known || len(words) < 3 || len(words) > 4 {
		return display.Colour{}, bad
	}
	isHSL := wholes[0] == 360
	parts := [4]float64{3: 1}
	for i, word := range words {
		digits, isPercent := strings.CutSuffix(word, "%")
		number, ok := parseFloat(digits)
		switch {
		case isHSL && i == 0:
			number, ok = parseAngle(word)
			number = number/360 - math.Floor(number/360)
		case isPercent:
			number /= 100
		default:
			number /= wholes[i]
		}
		if !ok {
			return display.Colour{}, bad
		}
		parts[i] = min(max(number, 0), 1)
	}
	if isHSL {
		parts[0], parts[1], parts[2] = hslToRGB(parts[0], parts[1], parts[2])
	}
	return display.Colour{R: float32(parts[0]), G: float32(parts[1]), B: float32(parts[2]), A: float32(parts[3])}, nil
}

// hslToRGB takes the hue in turns.
func hslToRGB(hue, saturation, lightness float64) (r, g, b float64) {
	amplitude := saturation * min(lightness, 1-lightness)
	channel := func(twelfths float64) float64 {
		k := math.Mod(twelfths+hue*12, 12)
		return lightness - amplitude*max(min(k-3, 9-k, 1), -1)
	}
	return channel(0), channel(8), channel(4)
}

var angleUnits = []struct {
	suffix  string
	degrees float64
}{{"deg", 1}, {"grad", 0.9}, {"rad", 180 / math.Pi}, {"turn", 360}, {"", 1}}

// parseAngle returns degrees.
func parseAngle(text string) (float64, bool) {
	for _, unit := range angleUnits {
		if digits, ok := strings.CutSuffix(text, unit.suffix); ok {
			number, ok := parseFloat(digits)
			return number * unit.degrees, ok && math.Abs(number) <= limit.MaxNumber
		}
	}
	return 0, false
}

// FormatColour writes a colour in hex.
func FormatColour(c display.Colour) string {
	level := func(part float32) uint8 { return uint8(min(max(part, 0), 1)*255 + 0.5) }
	return draw.Colour{R: level(c.R), G: level(c.G), B: level(c.B), A: level(c.A)}.String()
}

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
	blend: func(_ *Property, from, to display.Colour) func(float64) display.Colour {
		return func(progress float64) display.Colour { return mixColours(from, to, progress) }
	},
}

func mixColours(from, to display.Colour, progress float64) display.Colour {
	return from.Mix(to, min(max(progress, 0), 1))
}
