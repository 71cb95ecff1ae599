package svg

import (
	"cmp"
	"slices"
	"strings"

	"caskfilm/media/svg/syntax"
	"caskfilm/media/typeset"
)

var (
	anchors = map[string]float64{"start": 0, "middle": 0.5, "end": 1}
	// baselines are those of a usual Latin font.
	baselines = map[string]float64{
		"auto": 0, "alphabetic": 0, "middle": 0.26, "central": 0.35, "mathematical": 0.45, "hanging": 0.72,
		"text-before-edge": 0.9, "before-edge": 0.9, "text-after-edge": -0.21, "after-edge": -0.21, "ideographic": -0.21,
	}
	fontSizes = map[string]string{
		"xx-small": "9", "x-small": "10", "small": "13", "medium": "16", "large": "18", "x-large": "24", "xx-large": "32",
		"smaller": "83.3%", "larger": "120%",
	}
)

func setFontSize(s *style, text string) bool {
	size, ok := s.parent.parseLength(cmp.Or(fontSizes[text], text), s.parent.font.Size)
	if ok = ok && size >= 0 && size <= syntax.MaxNumber; ok {
		s.font.Size = size
	}
	return ok
}

func setFontWeight(s *style, text string) bool {
	weight := syntax.NumberOr(text, map[string]float64{"normal": 400, "bold": 700, "bolder": 700, "lighter": 300}[text])
	if weight < 1 || weight > 1000 {
		return false
	}
	s.font.Weight = typeset.Weight(weight)
	return true
}

// setFont reads the shorthand: a style and a weight if it likes, then a size and the families.
func setFont(s *style, text string) bool {
	words := strings.Fields(strings.NewReplacer(`"`, ` "`, `'`, ` '`).Replace(text))
	at := slices.IndexFunc(words, func(word string) bool {
		_, unit, isNumber := syntax.CutNumber(word)
		return isNumber && unit != "" || fontSizes[word] != ""
	})
	if at < 0 {
		return false
	}
	s.font.Weight, s.font.Italic = typeset.Regular, slices.Contains(words[:at], "italic") || slices.Contains(words[:at], "oblique")
	for _, word := range words[:at] {
		setFontWeight(s, word)
	}
	size, _, _ := strings.Cut(words[at], "/")
	verbatim(func(s *style) *string { return &s.families })(s, strings.Join(words[at+1:], " "))
	return setFontSize(s, size)
}

func setDecoration(s *style, text string) bool {
	s.font.Underline = s.parent.font.Underline || strings.Contains(text, "underline")
	s.font.Strike = s.parent.font.Strike || strings.Contains(text, "line-through")
	return true
}

func setBaselineShift(s *style, text string) bool {
	shift, ok := s.parseLength(cmp.Or(map[string]string{"super": "0.45em", "sub": "-0.45em"}[text], text), s.font.Size)
	if ok {
		s.shift = s.parent.shift + shift
	}
	return ok
}

var (
	sansFamilies  = []string{"Arial", "Helvetica", "Liberation Sans", "Arimo"}
	serifFamilies = []string{"Times New Roman", "Times", "Liberation Serif", "Tinos", "DejaVu Serif", "Noto Serif"}
	monoFamilies  = []string{"Courier New", "Liberation Mono", "Cousine", "DejaVu Sans Mono"}
	// standIns have the widths of the family that they stand for, as far as any do.
	standIns = map[string][]string{
		"sans-serif": sansFamilies, "arial": sansFamilies, "arialmt": sansFamilies,
		"helvetica": sansFamilies, "helvetica neue": sansFamilies,
		"serif": serifFamilies, "times": serifFamilies, "times new roman": serifFamilies,
		"monospace": monoFamilies, "courier": monoFamilies, "courier new": monoFamilies,
	}
)

// family returns the first of a list that is here, or what stands in for it. The built-in font stands in for any.
func (r reader) family(list string) string {
	if family, known := r.families[list]; known {
		return family
	}
	const searchCost = 200
	family, asked := typeset.BuiltIn, syntax.SplitList(cmp.Or(list, "serif"), ",")
	var candidates []string
	for i, name := range asked {
		asked[i] = strings.Trim(name, `"' `)
		candidates = append(append(candidates, asked[i]), standIns[strings.ToLower(asked[i])]...)
	}
	for _, candidate := range candidates {
		if candidate != "" && r.spend(searchCost) && r.Fonts.Check(typeset.Typeface{Family: candidate}) == nil {
			family = candidate
			break
		}
	}
	if len(asked) > 0 && !slices.Contains(asked, family) {
		r.omit(Font, "the font %.60q, which is not installed; %s stands in", asked[0], family)
	}
	r.families[list] = family
	return family
}
