package property

import (
	"slices"
	"strings"

	"caskfilm/internal/fault"
	"caskfilm/internal/limit"
	"caskfilm/media/vector"
)

// The properties that are one of a few words. Their fields' tags list those.
type (
	Alignment     string
	BoxShape      string
	Device        string
	Fit           string
	Layout        string
	MaskMode      string
	PathShape     string
	Place         string
	PointerStyle  string
	TextAlign     string
	TextFit       string
	VerticalAlign string
)

// None and Centre are choices of several properties.
const (
	None   = "none"
	Centre = "centre"
)

const (
	Auto         Alignment = "auto"
	Start        Alignment = "start"
	End          Alignment = "end"
	Stretch      Alignment = "stretch"
	Baseline     Alignment = "baseline"
	SpaceBetween Alignment = "space_between"
	SpaceAround  Alignment = "space_around"
	SpaceEvenly  Alignment = "space_evenly"

	Box     BoxShape = "box"
	Ellipse BoxShape = "ellipse"

	Browser Device = "browser"
	Window  Device = "window"
	Phone   Device = "phone"
	Laptop  Device = "laptop"

	Cover     Fit = "cover"
	Contain   Fit = "contain"
	Stretched Fit = "stretch"

	Free   Layout = "free"
	Row    Layout = "row"
	Column Layout = "column"
	Grid   Layout = "grid"

	Alpha MaskMode = "alpha"
	Luma  MaskMode = "luma"

	Line    PathShape = "line"
	Arrow   PathShape = "arrow"
	Arc     PathShape = "arc"
	Polygon PathShape = "polygon"
	Star    PathShape = "star"

	ArrowPointer PointerStyle = "arrow"
	HandPointer  PointerStyle = "hand"
	IBeamPointer PointerStyle = "i_beam"
	TouchPointer PointerStyle = "touch"

	Left  TextAlign = "left"
	Right TextAlign = "right"

	Shrink   TextFit = "shrink"
	Ellipsis TextFit = "ellipsis"

	Top    VerticalAlign = "top"
	Bottom VerticalAlign = "bottom"
)

var places = map[Place]vector.Point{
	"top_left": {X: 0, Y: 0}, "top": {X: 0.5, Y: 0}, "top_right": {X: 1, Y: 0},
	"left": {X: 0, Y: 0.5}, "centre": {X: 0.5, Y: 0.5}, "right": {X: 1, Y: 0.5},
	"bottom_left": {X: 0, Y: 1}, "bottom": {X: 0.5, Y: 1}, "bottom_right": {X: 1, Y: 1},
}

// Fraction returns how far across and down a place is, and false for none.
func (p Place) Fraction() (vector.Point, bool) {
	fraction, placed := places[p]
	return fraction, placed
}

// synonyms are what CSS and design tools call our choices. One counts only for a property that has its meaning.
var synonyms = map[string][]string{
	"middle": {"centre"}, "centred": {"centre"}, "centreed": {"centre"},
	"left": {"start"}, "top": {"start"}, "right": {"end"}, "bottom": {"end"}, "start": {"left", "top"}, "end": {"right", "bottom"},
	"flex_start": {"start"}, "flex_end": {"end"}, "between": {"space_between"}, "fill": {"stretch"},
	"top_centre": {"top"}, "bottom_centre": {"bottom"}, "centre_left": {"left"}, "centre_right": {"right"},
	"horizontal": {"row"}, "vertical": {"column"}, "none": {"free", "normal"}, "absolute": {"free"},
	"rect": {"box"}, "rectangle": {"box"}, "circle": {"ellipse"}, "oval": {"ellipse"},
	"add": {"plus_lighter"}, "luminance": {"luma"}, "mitre": {"miter"}, "even_odd": {"evenodd"}, "non_zero": {"nonzero"},
	"ibeam": {"i_beam"}, "text": {"i_beam"}, "pointer": {"hand"}, "default": {"arrow", "auto"}, "truncate": {"ellipsis"},
	"column": {"bar"}, "bars": {"bar"}, "grouped_bar": {"bar"}, "doughnut": {"donut"}, "ring": {"donut"},
	"true": {"all"}, "false": {"none"},
	"github": {"github_light"}, "catppuccin": {"catppuccin_mocha"},
}

var separators = strings.NewReplacer("-", "_", " ", "_")

// respell turns the other usual spellings of a word into ours.
func respell(word string) string {
	return separators.Replace(limit.Respell(strings.ToLower(strings.TrimSpace(word))))
}

func (p *Property) choose(given Value) (Value, error) {
	word := respell(given.String())
	for _, meaning := range append([]string{word}, synonyms[word]...) {
		if slices.Contains(p.Choices, meaning) {
			return Text(meaning), nil
		}
	}
	choices := strings.Join(p.Choices, ", ")
	if p.Group == "Figure" && p.Name == "shape" {
		choices += "; node_add_container makes a box or an ellipse"
	}
	return Value{}, fault.Invalid("%s cannot be %.80q; use one of: %s", p.Name, given, choices)
}
