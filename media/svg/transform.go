package svg

import (
	"strings"

	"caskfilm/media/raster"
	"caskfilm/media/svg/syntax"
	"caskfilm/media/vector"
)

// parseTransform reads a list of transforms, as an attribute or CSS writes it. One that is not sound is the identity.
func (s *style) parseTransform(text string) (vector.Affine, bool) {
	m := vector.Identity
	for rest := text; strings.Trim(rest, syntax.Separators) != "" && rest != "none"; {
		name, arguments, after, ok := syntax.CutFunction(rest)
		if !ok {
			return vector.Identity, false
		}
		name = strings.ToLower(name)
		step, ok := syntax.Transform(name, s.transformArguments(name, arguments))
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
		return syntax.ParseNumbers(text)
	}
	for i, word := range syntax.SplitList(text, syntax.Separators) {
		whole := s.viewport.X
		if strings.HasPrefix(function, "scale") {
			whole = 1
		} else if i == 1 || function == "translatey" {
			whole = s.viewport.Y
		}
		number, ok := s.parseLength(word, whole)
		if !ok {
			if number, ok = syntax.ParseDegrees(word); !ok {
				return nil
			}
		}
		numbers = append(numbers, number)
	}
	return numbers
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
