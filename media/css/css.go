// Package css reads the values that CSS shares with SVG and with Flow's properties: numbers, colours and angles.
package css

import (
	"math"
	"strconv"
	"strings"
	"unicode"

	"caskfilm/internal/fault"
	"caskfilm/internal/limit"
	"caskfilm/media/display"
	"caskfilm/media/draw"
)

// ParseColour reads hex, a name, rgb() or hsl(), in lower case.
func ParseColour(text string) (display.Colour, error) {
	if function, arguments, isCall := CutCall(text); isCall {
		return parseColourFunction(function, arguments)
	}
	switch {
	case len(text) == 5 && text[0] == '#':
		text = string([]byte{text[1], text[1], text[2], text[2], text[3], text[3], text[4], text[4]})
	case text == "rebeccapurple": // the one name that CSS has and SVG 1.1 lacks
		text = "#663399"
	}
	c, err := draw.ParseColour(text)
	return display.Colour{R: float32(c.R) / 255, G: float32(c.G) / 255, B: float32(c.B) / 255, A: float32(c.A) / 255}, err
}

// CutCall divides name(arguments).
func CutCall(text string) (function, arguments string, ok bool) {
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
		number, ok := ParseNumber(digits)
		switch {
		case isHSL && i == 0:
			number, ok = ParseAngle(word)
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

// ParseAngle returns degrees.
func ParseAngle(text string) (float64, bool) {
	for _, unit := range angleUnits {
		if digits, ok := strings.CutSuffix(text, unit.suffix); ok {
			number, ok := ParseNumber(digits)
			return number * unit.degrees, ok && math.Abs(number) <= limit.MaxNumber
		}
	}
	return 0, false
}

// ParseNumber reads a finite number.
func ParseNumber(text string) (float64, bool) {
	number, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	return number, err == nil && !math.IsNaN(number) && !math.IsInf(number, 0)
}

// Split divides a text at the separators that are outside brackets.
func Split(text string, separates func(rune) bool) (parts []string, balanced bool) {
	depth, start := 0, 0
	for i, r := range text + "," {
		switch {
		case r == '(':
			depth++
		case r == ')':
			depth--
		case depth == 0 && (i == len(text) || separates(r)):
			if part := strings.TrimSpace(text[start:i]); part != "" {
				parts = append(parts, part)
			}
			start = i + len(string(r))
		}
		if depth < 0 {
			return nil, false
		}
	}
	return parts, depth == 0
}
