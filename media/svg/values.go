package svg

import (
	"math"
	"strings"

	"caskfilm/media/svg/syntax"
	"caskfilm/media/vector"
)

var pixelsPerUnit = map[string]float64{
	"": 1, "px": 1, "in": 96, "cm": 96 / 2.54, "mm": 96 / 25.4, "q": 96 / 101.6, "pt": 96.0 / 72, "pc": 16,
}

// parseLength returns pixels. A percentage is of a whole.
func (s *style) parseLength(text string, whole float64) (float64, bool) {
	number, unit, ok := syntax.CutNumber(text)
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
