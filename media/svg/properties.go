package svg

import (
	"slices"
	"strings"

	"caskfilm/media/css"
	"caskfilm/media/display"
	"caskfilm/media/svg/syntax"
	"caskfilm/media/vector"
)

// setter reads a value into a style, and reports whether it could.
type setter func(s *style, value string) bool

// properties has all those that are read.
var properties = map[string]setter{
	"color":          parsed(func(s *style) *display.Colour { return &s.colour }, parseColour),
	"fill":           parsed(func(s *style) *paintValue { return &s.fill }, parsePaint),
	"fill-opacity":   parsed(func(s *style) *float64 { return &s.fillOpacity }, syntax.ParseFraction),
	"fill-rule":      oneOf(func(s *style) *vector.FillRule { return &s.fillRule }, vector.NonZero, vector.EvenOdd),
	"stroke":         parsed(func(s *style) *paintValue { return &s.stroke }, parsePaint),
	"stroke-opacity": parsed(func(s *style) *float64 { return &s.strokeOpacity }, syntax.ParseFraction),
	"stroke-width":   length(func(s *style) *float64 { return &s.pen.Width }),
	"stroke-linecap": oneOf(func(s *style) *vector.Cap { return &s.pen.Cap }, vector.ButtCap, vector.RoundCap, vector.SquareCap),
	"stroke-linejoin": oneOf(func(s *style) *vector.Join { return &s.pen.Join },
		vector.MiterJoin, vector.RoundJoin, vector.BevelJoin),
	"stroke-miterlimit": parsed(func(s *style) *float64 { return &s.pen.MiterLimit }, parseMiterLimit),
	"stroke-dasharray":  setDashes,
	"stroke-dashoffset": length(func(s *style) *float64 { return &s.pen.DashOffset }),
	"vector-effect":     flag(func(s *style) *bool { return &s.fixedStroke }, "non-scaling-stroke"),
	"paint-order":       verbatim(func(s *style) *string { return &s.paintOrder }),
	"marker":            setMarkers,
	"marker-start":      verbatim(func(s *style) *string { return &s.markerStart }),
	"marker-mid":        verbatim(func(s *style) *string { return &s.markerMid }),
	"marker-end":        verbatim(func(s *style) *string { return &s.markerEnd }),

	"display":          flag(func(s *style) *bool { return &s.hidden }, "none"),
	"visibility":       flag(func(s *style) *bool { return &s.invisible }, "hidden", "collapse"),
	"overflow":         flag(func(s *style) *bool { return &s.overflows }, "visible", "auto"),
	"opacity":          parsed(func(s *style) *float64 { return &s.opacity }, syntax.ParseFraction),
	"isolation":        flag(func(s *style) *bool { return &s.isolated }, "isolate"),
	"mix-blend-mode":   parsed(func(s *style) *display.BlendMode { return &s.blend }, syntax.ParseBlendMode),
	"transform":        setTransform,
	"transform-origin": verbatim(func(s *style) *string { return &s.transformOrigin }),
	"transform-box":    verbatim(func(s *style) *string { return &s.transformBox }),
	"background":       parsed(func(s *style) *display.Colour { return &s.background }, parseColour),
	"background-color": parsed(func(s *style) *display.Colour { return &s.background }, parseColour),

	"clip-path":                   verbatim(func(s *style) *string { return &s.clipPath }),
	"clip-rule":                   oneOf(func(s *style) *vector.FillRule { return &s.clipRule }, vector.NonZero, vector.EvenOdd),
	"mask":                        verbatim(func(s *style) *string { return &s.mask }),
	"mask-type":                   flag(func(s *style) *bool { return &s.maskByAlpha }, "alpha"),
	"filter":                      verbatim(func(s *style) *string { return &s.filter }),
	"color-interpolation-filters": flag(func(s *style) *bool { return &s.filtersInSRGB }, "srgb", "auto"),
	"stop-color":                  parsed(func(s *style) *paintValue { return &s.stopColour }, parsePaint),
	"stop-opacity":                parsed(func(s *style) *float64 { return &s.stopOpacity }, syntax.ParseFraction),
	"flood-color":                 parsed(func(s *style) *paintValue { return &s.floodColour }, parsePaint),
	"flood-opacity":               parsed(func(s *style) *float64 { return &s.floodOpacity }, syntax.ParseFraction),

	"font":               setFont,
	"font-family":        verbatim(func(s *style) *string { return &s.families }),
	"font-size":          setFontSize,
	"font-weight":        setFontWeight,
	"font-style":         flag(func(s *style) *bool { return &s.font.Italic }, "italic", "oblique"),
	"letter-spacing":     length(func(s *style) *float64 { return &s.letterSpacing }),
	"word-spacing":       length(func(s *style) *float64 { return &s.wordSpacing }),
	"text-anchor":        parsed(func(s *style) *float64 { return &s.anchor }, among(anchors)),
	"text-decoration":    setDecoration,
	"text-transform":     verbatim(func(s *style) *string { return &s.textTransform }),
	"white-space":        flag(func(s *style) *bool { return &s.keepsSpaces }, "pre", "pre-wrap", "break-spaces"),
	"writing-mode":       flag(func(s *style) *bool { return &s.vertical }, "tb", "tb-rl", "vertical-rl", "vertical-lr"),
	"direction":          flag(func(s *style) *bool { return &s.rightToLeft }, "rtl"),
	"dominant-baseline":  parsed(func(s *style) *float64 { return &s.baseline }, among(baselines)),
	"alignment-baseline": parsed(func(s *style) *float64 { return &s.baseline }, among(baselines)),
	"baseline-shift":     setBaselineShift,
}

func parsed[T any](field func(*style) *T, parse func(string) (T, bool)) setter {
	return func(s *style, text string) bool {
		value, ok := parse(text)
		if ok {
			*field(s) = value
		}
		return ok
	}
}

func among(values map[string]float64) func(string) (float64, bool) {
	return func(text string) (float64, bool) {
		value, ok := values[text]
		return value, ok
	}
}

func oneOf[T ~string](field func(*style) *T, choices ...T) setter {
	return parsed(field, func(text string) (T, bool) { return T(text), slices.Contains(choices, T(text)) })
}

func flag(field func(*style) *bool, on ...string) setter {
	return parsed(field, func(text string) (bool, bool) { return slices.Contains(on, strings.ToLower(text)), text != "" })
}

// verbatim keeps a value to be read when it is used, and none as nothing.
func verbatim(field func(*style) *string) setter {
	const maxLength = 2048
	return parsed(field, func(text string) (string, bool) {
		if text == "none" {
			return "", true
		}
		return text, text != "" && len(text) <= maxLength
	})
}

func length(field func(*style) *float64) setter {
	return func(s *style, text string) bool {
		if text == "normal" {
			text = "0"
		}
		value, ok := s.parseLength(text, diagonal(s.viewport))
		if ok {
			*field(s) = value
		}
		return ok
	}
}

func parseColour(text string) (display.Colour, bool) {
	text = strings.ToLower(text)
	if name, arguments, _, ok := syntax.CutFunction(text); ok && name == "light-dark" && arguments != "" {
		text = append(syntax.SplitList(arguments, ","), "")[0]
	}
	text, _, _ = strings.Cut(text, " icc-color(")
	colour, err := css.ParseColour(text)
	return colour, err == nil
}

func parseMiterLimit(text string) (float64, bool) {
	limit := syntax.NumberOr(text, 0)
	return limit, limit >= 1
}

func setDashes(s *style, text string) bool {
	var dashes []float64
	for _, word := range syntax.SplitList(text, syntax.Separators) {
		dash, ok := s.parseLength(word, diagonal(s.viewport))
		if word == "none" {
			break
		} else if !ok || dash < 0 {
			return false
		}
		dashes = append(dashes, dash)
	}
	if s.pen.Dashes = dashes; len(dashes) > 0 && slices.Max(dashes) == 0 {
		s.pen.Dashes = nil
	}
	return true
}

func setMarkers(s *style, text string) bool {
	ok := verbatim(func(s *style) *string { return &s.markerStart })(s, text)
	if ok {
		s.markerMid, s.markerEnd = s.markerStart, s.markerStart
	}
	return ok
}

func setTransform(s *style, text string) bool {
	m, ok := s.parseTransform(text)
	if ok {
		s.transform = m
	}
	return ok
}
