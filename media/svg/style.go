package svg

import (
	"strings"

	"caskfilm/media/display"
	"caskfilm/media/svg/dom"
	"caskfilm/media/svg/scene"
	"caskfilm/media/svg/syntax"
	"caskfilm/media/typeset"
	"caskfilm/media/vector"
)

// style is an element's properties where it is drawn.
type style struct {
	inherited
	own
	element *dom.Element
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
		colour: scene.Black, fill: paintValue{colour: scene.Black}, fillOpacity: 1, strokeOpacity: 1,
		pen: vector.Stroke{Width: 1}, toFrame: vector.Identity,
		font: typeset.Style{Size: usualFontSize, Typeface: typeset.Typeface{Weight: typeset.Regular}},
	},
	own: own{
		opacity: 1, transform: vector.Identity,
		stopColour: paintValue{colour: scene.Black}, floodColour: paintValue{colour: scene.Black}, stopOpacity: 1, floodOpacity: 1,
	},
}

// styleOf returns the style that an element has where it stands, which is what a gradient, a mask or a marker is drawn in.
func (r reader) styleOf(e *dom.Element) *style {
	if e == nil {
		return &initialStyle
	}
	if r.styles[e] == nil {
		r.styles[e] = r.styleIn(e, r.styleOf(e.Parent))
	}
	return r.styles[e]
}

// styleFor is styleOf, for an element that another refers to.
func (r reader) styleFor(e *dom.Element, user *style) *style {
	s := *r.styleOf(e)
	s.viewport, s.toFrame, s.context = user.viewport, user.toFrame, user
	return &s
}

// styleIn applies an element's declarations in order. One that cannot be read leaves the one before it in force.
func (r reader) styleIn(e *dom.Element, parent *style) *style {
	s := &style{inherited: parent.inherited, own: initialStyle.own, element: e, parent: parent}
	if space := e.Attributes["space"]; space != "" {
		s.keepsSpaces = space == "preserve"
	}
	for _, d := range e.Declarations {
		if strings.HasPrefix(d.Name, "--") {
			if s.variables == nil {
				s.variables = map[string]string{}
			}
			s.variables[d.Name] = d.Value
		}
	}
	for _, d := range e.Declarations {
		set, value := properties[d.Name], d.Value
		if set == nil {
			continue
		}
		if value == "inherit" {
			value = r.inheritedValue(parent, d.Name)
		}
		if strings.Contains(value, "var(") {
			value = r.substitute(s, value)
		}
		if !set(s, value) && strings.Contains(value, "(") && !hasPlainValue(e, d.Name) {
			r.omit(Undrawn, "%s: %.60s", d.Name, value)
		}
	}
	if s.clipping {
		s.asClip()
	}
	s.toFrame = s.transform.Then(s.toFrame)
	return s
}

// hasPlainValue reports whether an element has a fallback for a function that cannot be read, as Figma's do for wide colours.
func hasPlainValue(e *dom.Element, name string) bool {
	const maxSought = 64
	for _, d := range e.Declarations[:min(len(e.Declarations), maxSought)] {
		if d.Name == name && !strings.Contains(d.Value, "(") {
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
	for ; s.element != nil && r.spend(s.element.Cost()); s = s.parent {
		for i := len(s.element.Declarations) - 1; i >= 0; i-- {
			if d := s.element.Declarations[i]; d.Name == name && d.Value != "inherit" {
				return d.Value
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
		_, arguments, rest, ok := syntax.CutFunction(value[at:])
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
