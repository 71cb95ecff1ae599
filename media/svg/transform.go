package svg

import (
	"math"
	"strings"

	"caskfilm/media/raster"
	"caskfilm/media/vector"
)

// parseTransform reads a list of transforms, as an attribute or CSS writes it. One that is not sound is the identity.
func (s *style) parseTransform(text string) (vector.Affine, bool) {
	m := vector.Identity
	for rest := text; strings.Trim(rest, separators) != "" && rest != "none"; {
		name, arguments, after, ok := cutFunction(rest)
		if !ok {
			return vector.Identity, false
		}
		name = strings.ToLower(name)
		step, ok := transformOf(name, s.transformArguments(name, arguments))
		if !ok {
			return vector.Identity, false
		}
		m, rest = step.Then(m), after
	}
	return m, true
}

// transformArguments returns pixels and degrees, or nil for what it cannot read.
func (s *style) transformArguments(function, text string) (numbers []float64) {
	if !strings.ContainsAny(text, "%dmnprt") { // no units, and so perhaps no separators
		return parseNumbers(text)
	}
	for i, word := range splitList(text, separators) {
		whole := s.viewport.X
		if strings.HasPrefix(function, "scale") {
			whole = 1
		} else if i == 1 || function == "translatey" {
			whole = s.viewport.Y
		}
		number, ok := s.parseLength(word, whole)
		if !ok {
			if number, ok = parseDegrees(word); !ok {
				return nil
			}
		}
		numbers = append(numbers, number)
	}
	return numbers
}

func transformOf(function string, n []float64) (vector.Affine, bool) {
	slope := func(degrees float64) float64 { return math.Tan(degrees * math.Pi / 180) }
	type call struct {
		function  string
		arguments int
	}
	switch (call{function: function, arguments: len(n)}) {
	case call{"matrix", 6}:
		return vector.Affine{XX: n[0], YX: n[1], XY: n[2], YY: n[3], X: n[4], Y: n[5]}, true
	case call{"translate", 1}, call{"translatex", 1}:
		return raster.Translation(vector.Pt(n[0], 0)), true
	case call{"translatey", 1}:
		return raster.Translation(vector.Pt(0, n[0])), true
	case call{"translate", 2}, call{"translate3d", 3}:
		return raster.Translation(vector.Pt(n[0], n[1])), true
	case call{"scale", 1}, call{"scale", 2}:
		return vector.Affine{XX: n[0], YY: n[len(n)-1]}, true
	case call{"scalex", 1}:
		return vector.Affine{XX: n[0], YY: 1}, true
	case call{"scaley", 1}:
		return vector.Affine{XX: 1, YY: n[0]}, true
	case call{"rotate", 1}, call{"rotatez", 1}:
		return rotation(n[0]), true
	case call{"rotate", 3}:
		return raster.ScaleRotate(vector.Pt(n[1], n[2]), vector.Pt(1, 1), n[0]), true
	case call{"skewx", 1}, call{"skew", 1}:
		return vector.Affine{XX: 1, XY: slope(n[0]), YY: 1}, true
	case call{"skewy", 1}:
		return vector.Affine{XX: 1, YX: slope(n[0]), YY: 1}, true
	case call{"skew", 2}:
		return vector.Affine{XX: 1, XY: slope(n[0]), YX: slope(n[1]), YY: 1}, true
	}
	return vector.Identity, false
}

// transformAbout returns an element's transform about its transform-origin. The box is its own, and may be nil.
func (s *style) transformAbout(box *vector.Rect) vector.Affine {
	frame := vector.Rect{Max: s.viewport}
	if box != nil && s.transformBox != "" && s.transformBox != "view-box" {
		frame = *box
	}
	origin := frame.Min
	if words := strings.Fields(s.transformOrigin); len(words) > 0 {
		x, y := words[0], append(words, "center")[1]
		if x == "top" || x == "bottom" || y == "left" || y == "right" {
			x, y = y, x
		}
		along := func(word string, whole float64) float64 { return s.lengthOr(word, whole, originShares[word]*whole) }
		origin = origin.Add(vector.Pt(along(x, frame.Size().X), along(y, frame.Size().Y)))
	}
	return raster.Translation(origin.Times(-1)).Then(s.transform).Then(raster.Translation(origin))
}

var originShares = map[string]float64{"center": 0.5, "right": 1, "bottom": 1}
