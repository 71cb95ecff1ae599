package svg

import (
	"strings"

	"caskfilm/media/display"
	"caskfilm/media/typeset"
	"caskfilm/media/vector"
)

// style is an element's properties where it is drawn.
type style struct {
	inherited
	own
	element *element
	parent  *style
}

// inherited is what an element passes on to those inside it.
type inherited struct {
	colour                     display.Colour
	fill, stroke               paintValue
	fillOpacity, strokeOpacity float64
	fillRule, clipRule         vector.FillRule
	pen                        vector.Stroke
	paintOrder                 string
	markerStart                string
	markerMid                  string
	markerEnd                  string
	invisible                  bool
	filtersInSRGB              bool

	font          typeset.Style
	families      string
	letterSpacing float64
	wordSpacing   float64
	anchor        float64
	// baseline is how far the alphabetic baseline is below the dominant one, in ems, and shift how far it is raised, in pixels.
	baseline, shift                    float64
	keepsSpaces, vertical, rightToLeft bool
	textTransform                      string

	// viewport is what percentages are of, and toFrame maps to the drawing's own pixels.
	viewport vector.Point
	toFrame  vector.Affine
	// clipping is set inside a <clipPath>.
	clipping bool
	// context is the style of the shape that a marker is on, or of the <use> above.
	context *style
}

// own is what is not inherited.
type own struct {
	hidden, overflows, isolated   bool
	opacity                       float64
	blend                         display.BlendMode
	transform                     vector.Affine
	transformOrigin, transformBox string
	clipPath, mask, filter        string
	maskByAlpha, fixedStroke      bool
	stopColour, floodColour       paintValue
	stopOpacity, floodOpacity     float64
	background                    display.Colour
	// variables are the custom properties that it declares.
	variables map[string]string
}

const usualFontSize = 16

var initialStyle = style{
	inherited: inherited{
		colour: black, fill: paintValue{colour: black}, fillOpacity: 1, strokeOpacity: 1,
		pen: vector.Stroke{Width: 1}, toFrame: vector.Identity,
		font: typeset.Style{Size: usualFontSize, Typeface: typeset.Typeface{Weight: typeset.Regular}},
	},
	own: own{
		opacity: 1, transform: vector.Identity,
		stopColour: paintValue{colour: black}, floodColour: paintValue{colour: black}, stopOpacity: 1, floodOpacity: 1,
	},
}

// styleOf returns the style that an element has where it stands, which is what a gradient, a mask or a marker is drawn in.
func (r reader) styleOf(e *element) *style {
	if e == nil {
		return &initialStyle
	}
	if e.style == nil {
		e.style = r.styleIn(e, r.styleOf(e.parent))
	}
	return e.style
}

// styleFor is styleOf, for an element that another refers to.
func (r reader) styleFor(e *element, user *style) *style {
	s := *r.styleOf(e)
	s.viewport, s.toFrame, s.context = user.viewport, user.toFrame, user
	return &s
}

// styleIn applies an element's declarations in order. One that cannot be read leaves the one before it in force.
func (r reader) styleIn(e *element, parent *style) *style {
	s := &style{inherited: parent.inherited, own: initialStyle.own, element: e, parent: parent}
	if space := e.attributes["space"]; space != "" {
		s.keepsSpaces = space == "preserve"
	}
	for _, d := range e.declarations {
		if strings.HasPrefix(d.name, "--") {
			if s.variables == nil {
				s.variables = map[string]string{}
			}
			s.variables[d.name] = d.value
		}
	}
	for _, d := range e.declarations {
		set, value := properties[d.name], d.value
		if set == nil {
			continue
		}
		if value == "inherit" {
			value = r.inheritedValue(parent, d.name)
		}
		if strings.Contains(value, "var(") {
			value = r.substitute(s, value)
		}
		if !set(s, value) && strings.Contains(value, "(") && !hasPlainValue(e, d.name) {
			r.omit(Undrawn, "%s: %.60s", d.name, value)
		}
	}
	if s.clipping {
		s.asClip()
	}
	s.toFrame = s.transform.Then(s.toFrame)
	return s
}

// hasPlainValue reports whether an element has a fallback for a function that cannot be read, as Figma's do for wide colours.
func hasPlainValue(e *element, name string) bool {
	const maxSought = 64
	for _, d := range e.declarations[:min(len(e.declarations), maxSought)] {
		if d.name == name && !strings.Contains(d.value, "(") {
			return true
		}
	}
	return false
}

// inheritedValue returns what is in force in a style, for its children to inherit.
func (r reader) inheritedValue(s *style, name string) string {
	if name == "font-size" {
		return "100%" // a relative size must not be applied twice
	}
	for ; s.element != nil && r.spend(s.element.cost()); s = s.parent {
		for i := len(s.element.declarations) - 1; i >= 0; i-- {
			if d := s.element.declarations[i]; d.name == name && d.value != "inherit" {
				return d.value
			}
		}
	}
	return ""
}

// substitute replaces each var(). It returns nothing if one has no value, or if they go round in a circle.
func (r reader) substitute(s *style, value string) string {
	const maxSteps, maxLength = 32, 4096
	for range maxSteps {
		at := strings.Index(value, "var(")
		if at < 0 {
			return strings.TrimSpace(value)
		}
		_, arguments, rest, ok := cutFunction(value[at:])
		if !ok || len(value) > maxLength || !r.spend(1) {
			break
		}
		name, replacement, _ := strings.Cut(arguments, ",")
		for above := s; above != nil; above = above.parent {
			if given, found := above.variables[strings.TrimSpace(name)]; found {
				replacement = given
				break
			}
		}
		value = value[:at] + replacement + " " + rest
	}
	return ""
}
