package svg

import (
	"math"
	"strconv"
	"strings"

	"caskfilm/media/css"
	"caskfilm/media/raster"
	"caskfilm/media/vector"
)

// maxNumber is larger than any number in a sound drawing, and small enough that products of a few stay finite.
const maxNumber = 1e12

// cutNumber reads a number from the start of a text.
func cutNumber(text string) (number float64, rest string, ok bool) {
	end := 0
	skip := func(set string) bool {
		is := end < len(text) && strings.IndexByte(set, text[end]) >= 0
		if is {
			end++
		}
		return is
	}
	skipDigits := func() (some bool) {
		for skip("0123456789") {
			some = true
		}
		return some
	}
	skip("+-")
	skipDigits()
	skip(".")
	skipDigits()
	if mantissa := end; skip("eE") {
		if skip("+-"); !skipDigits() { // the e begins a unit
			end = mantissa
		}
	}
	number, err := strconv.ParseFloat(text[:end], 64)
	return number, text[end:], err == nil && math.Abs(number) <= maxNumber
}

const separators = " \t\r\n,"

// parseNumbers reads a list as far as it is sound.
func parseNumbers(text string) (numbers []float64) {
	for {
		number, rest, ok := cutNumber(strings.TrimLeft(text, separators))
		if !ok {
			return numbers
		}
		numbers, text = append(numbers, number), rest
	}
}

func numberOr(text string, fallback float64) float64 {
	if number, _, ok := cutNumber(text); ok {
		return number
	}
	return fallback
}

// parseFraction reads a number or a percentage, and keeps it from 0 to 1.
func parseFraction(text string) (float64, bool) {
	number, unit, ok := cutNumber(text)
	if unit == "%" {
		number /= 100
	}
	return min(max(number, 0), 1), ok && (unit == "" || unit == "%")
}

// splitList divides a text at the separators that are outside brackets.
func splitList(text, separators string) (items []string) {
	depth, start := 0, 0
	for i := 0; i <= len(text); i++ {
		switch {
		case i == len(text) || depth == 0 && strings.IndexByte(separators, text[i]) >= 0:
			if item := strings.TrimSpace(text[start:i]); item != "" {
				items = append(items, item)
			}
			start = i + 1
		case text[i] == '(':
			depth++
		case text[i] == ')':
			depth--
		}
	}
	return items
}

// cutFunction reads name(arguments) from the start of a text.
func cutFunction(text string) (name, arguments, rest string, ok bool) {
	name, after, opened := strings.Cut(strings.TrimLeft(text, separators), "(")
	for i, depth := 0, 1; opened && i < len(after); i++ {
		if after[i] == '(' {
			depth++
		} else if after[i] == ')' {
			depth--
		}
		if depth == 0 {
			return strings.TrimSpace(name), strings.TrimSpace(after[:i]), strings.TrimSpace(after[i+1:]), true
		}
	}
	return "", "", text, false
}

// cutURL reads url(address) from the start of a text.
func cutURL(text string) (address, rest string, ok bool) {
	name, address, rest, ok := cutFunction(text)
	return strings.Trim(address, `"'`), rest, ok && strings.EqualFold(name, "url")
}

var pixelsPerUnit = map[string]float64{
	"": 1, "px": 1, "in": 96, "cm": 96 / 2.54, "mm": 96 / 25.4, "q": 96 / 101.6, "pt": 96.0 / 72, "pc": 16,
}

// parseLength returns pixels. A percentage is of a whole.
func (s *style) parseLength(text string, whole float64) (float64, bool) {
	number, unit, ok := cutNumber(text)
	switch unit = strings.ToLower(unit); unit {
	case "%":
		return number * whole / 100, ok
	case "em":
		return number * s.font.Size, ok
	case "ex", "ch":
		return number * s.font.Size / 2, ok
	case "rem":
		return number * usualFontSize, ok
	}
	scale, known := pixelsPerUnit[unit]
	return number * scale, ok && known
}

// absolute is 0 for a percentage, and for what is no positive length.
func (s *style) absolute(text string) float64 {
	if length, ok := s.parseLength(text, 0); ok {
		return max(length, 0)
	}
	return 0
}

func (s *style) lengthOr(text string, whole, fallback float64) float64 {
	if length, ok := s.parseLength(text, whole); ok {
		return length
	}
	return fallback
}

// point reads two attributes, whose percentages are of the viewport.
func (s *style) point(attributes map[string]string, x, y string) vector.Point {
	return vector.Pt(s.lengthOr(attributes[x], s.viewport.X, 0), s.lengthOr(attributes[y], s.viewport.Y, 0))
}

// diagonal is what a percentage that goes neither across nor down is of.
func diagonal(size vector.Point) float64 { return size.Length() / math.Sqrt2 }

func parseViewBox(text string) (vector.Rect, bool) {
	n := parseNumbers(text)
	if len(n) != 4 || n[2] <= 0 || n[3] <= 0 {
		return vector.Rect{}, false
	}
	return raster.RectAt(vector.Pt(n[0], n[1]), vector.Pt(n[2], n[3])), true
}

// fitView maps a view box into a viewport, as a preserveAspectRatio says.
func fitView(view, port vector.Rect, aspect string) vector.Affine {
	if strings.Contains(aspect, "none") {
		return raster.RectToRect(view, port)
	}
	scales := port.Size().Div(view.Size())
	size := view.Size().Times(scales.MinSide())
	if strings.Contains(aspect, "slice") {
		size = view.Size().Times(scales.MaxSide())
	}
	share := func(axis string) float64 {
		if strings.Contains(aspect, axis+"Min") {
			return 0
		} else if strings.Contains(aspect, axis+"Max") {
			return 1
		}
		return 0.5
	}
	corner := port.Min.Add(port.Size().Sub(size).Mul(vector.Pt(share("x"), share("Y"))))
	return raster.RectToRect(view, raster.RectAt(corner, size))
}

func rotation(degrees float64) vector.Affine {
	return raster.ScaleRotate(vector.Point{}, vector.Pt(1, 1), degrees)
}

func parseDegrees(text string) (float64, bool) { return css.ParseAngle(strings.ToLower(text)) }
