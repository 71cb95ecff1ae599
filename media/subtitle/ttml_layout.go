package subtitle

import (
	"cmp"
	"encoding/xml"
	"regexp"
	"strconv"
	"strings"
)

// placement is what a style, a region or an element says of where text stands, as it is written.
type placement struct{ origin, extent, position, displayAlign string }

// over fills in what a placement leaves unsaid from another.
func (p placement) over(under placement) placement {
	return placement{
		origin:       cmp.Or(p.origin, under.origin),
		extent:       cmp.Or(p.extent, under.extent),
		position:     cmp.Or(p.position, under.position),
		displayAlign: cmp.Or(p.displayAlign, under.displayAlign),
	}
}

// ttmlLayout has a document's styles and regions, by id, and the height of its frame in each unit.
type ttmlLayout struct {
	styles  map[string]xml.StartElement
	regions map[string]placement
	heights map[string]float64
}

func newTTMLLayout(root xml.StartElement) ttmlLayout {
	pixels, _ := vertical(attribute(root, "extent"))
	rows, _ := vertical(attribute(root, "cellResolution"))
	return ttmlLayout{
		styles:  map[string]xml.StartElement{},
		regions: map[string]placement{},
		heights: map[string]float64{"%": 100, "rh": 100, "px": pixels, "c": cmp.Or(rows, 15)},
	}
}

// placementOf returns an element's own placement, over that of the styles it names and then of its region.
func (l ttmlLayout) placementOf(element xml.StartElement) placement {
	budget := 32 // of styles, which may name each other in a ring
	return l.styled(element, &budget).over(l.regions[attribute(element, "region")])
}

func (l ttmlLayout) styled(element xml.StartElement, budget *int) placement {
	var named placement
	for name := range strings.FieldsSeq(attribute(element, "style")) {
		if *budget--; *budget > 0 {
			named = l.styled(l.styles[name], budget).over(named)
		}
	}
	return placement{
		origin:       attribute(element, "origin"),
		extent:       attribute(element, "extent"),
		position:     attribute(element, "position"),
		displayAlign: attribute(element, "displayAlign"),
	}.over(named)
}

// atTop reports whether text stands in the top third of the frame. With nothing said, players put it at the bottom.
func (l ttmlLayout) atTop(p placement) bool {
	top, hasOrigin := l.fraction(p.origin)
	height, hasExtent := l.fraction(p.extent)
	switch {
	case !hasOrigin && p.position != "":
		return positionedHigh.MatchString(p.position)
	case !hasOrigin:
		return p.displayAlign == "before"
	case !hasExtent:
		height = 1 - top
	}
	return top+height*displayAligns[p.displayAlign] < 1.0/3
}

// positionedHigh is a position at the top edge, or less than 30% down from it.
var positionedHigh = regexp.MustCompile(`\btop\b(\s+[12]?\d(\.\d+)?(%|rh)|\s*$|\s+[a-z])`)

// displayAligns say how far down its region text stands. The default is before.
var displayAligns = map[string]float64{"center": 0.5, "after": 1}

// fraction returns the second of two lengths as a part of the frame's height.
func (l ttmlLayout) fraction(lengths string) (part float64, known bool) {
	amount, unit := vertical(lengths)
	if l.heights[unit] == 0 {
		return 0, false
	}
	return amount / l.heights[unit], true
}

var secondLength = regexp.MustCompile(`^\S+\s+([\d.]+)(\S*)$`)

func vertical(lengths string) (amount float64, unit string) {
	parts := secondLength.FindStringSubmatch(lengths)
	if parts == nil {
		return 0, ""
	}
	amount, _ = strconv.ParseFloat(parts[1], 64)
	return amount, parts[2]
}
