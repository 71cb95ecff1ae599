package svg

import (
	"maps"
	"strings"

	"caskfilm/media/display"
	"caskfilm/media/raster"
	"caskfilm/media/svg/dom"
	"caskfilm/media/svg/scene"
	"caskfilm/media/svg/syntax"
	"caskfilm/media/vector"
)

// paintValue is a fill or a stroke as it is declared. The zero value is none.
type paintValue struct {
	// server is the address of a gradient or a pattern. The rest is for when that is not there.
	server string
	// keyword is currentcolor, context-fill or context-stroke.
	keyword string
	colour  display.Colour
}

func parsePaint(text string) (value paintValue, ok bool) {
	if address, fallback, isURL := syntax.CutURL(text); isURL {
		if value.server, text = address, fallback; fallback == "" {
			return value, true
		}
	}
	switch keyword := strings.ToLower(text); keyword {
	case "currentcolor", "context-fill", "context-stroke":
		value.keyword = keyword
		return value, true
	}
	value.colour, ok = parseColour(text)
	return value, ok
}

func (s *style) colourOf(value paintValue, opacity float64) display.Colour {
	if value.keyword == "currentcolor" {
		value.colour = s.colour
	}
	value.colour.A *= float32(opacity)
	return value.colour
}

// paint returns a colour or a gradient, or else the tiles of a pattern that cover an area.
func (r reader) paint(value paintValue, opacity float64, s *style, box, area vector.Rect) (_ display.Paint, tiles *scene.Node) {
	switch {
	case value.keyword == "context-fill" && s.context != nil:
		return r.paint(s.context.fill, opacity, s.context, box, area)
	case value.keyword == "context-stroke" && s.context != nil:
		return r.paint(s.context.stroke, opacity, s.context, box, area)
	}
	switch server := r.find(value.server); {
	case server == nil:
	case server.Name == "linearGradient" || server.Name == "radialGradient":
		return r.gradient(server, opacity, s, box), nil
	case server.Name == "pattern":
		return display.Paint{}, scene.Faded(r.pattern(server, s, box, area), opacity)
	default:
		r.omit(Undrawn, "the paint %s", server)
	}
	return display.Paint{Colour: s.colourOf(value, opacity)}, nil
}

// template returns an element's attributes, with those that it takes through href, and the first on the way that has content.
func (r reader) template(e *dom.Element) (attributes map[string]string, content *dom.Element) {
	const maxTemplates = 16
	attributes, content = map[string]string{}, e
	var chain []*dom.Element
	for ; e != nil && len(chain) < maxTemplates && r.spend(e.Cost()); e = r.find(e.Attributes["href"]) {
		chain = append(chain, e)
	}
	for i := len(chain) - 1; i >= 0; i-- {
		maps.Copy(attributes, chain[i].Attributes)
		if len(chain[i].Children) > 0 {
			content = chain[i]
		}
	}
	return attributes, content
}

// space is what the lengths of a gradient, a pattern, a mask or a filter are measured in: the user's units, or parts of a box.
type space struct {
	*style
	// whole is 100%.
	whole  vector.Point
	toUser vector.Affine
}

func spaceOf(units string, s *style, box vector.Rect) space {
	if units == "userSpaceOnUse" {
		return space{style: s, whole: s.viewport, toUser: vector.Identity}
	}
	return space{style: s, whole: vector.Pt(1, 1), toUser: raster.RectToRect(raster.Unit, box)}
}

// at reads two lengths, which are some parts of the whole if they are not given.
func (s space) at(x, y string, shares vector.Point) vector.Point {
	return vector.Pt(s.lengthOr(x, s.whole.X, shares.X*s.whole.X), s.lengthOr(y, s.whole.Y, shares.Y*s.whole.Y))
}

// region reads x, y, width and height, and returns that rectangle in the user's units.
func (s space) region(attributes map[string]string, shares vector.Rect) vector.Rect {
	size := s.at(attributes["width"], attributes["height"], shares.Size())
	if size.MinSide() <= 0 {
		return vector.Rect{}
	}
	return s.toUser.Bounds(raster.RectAt(s.at(attributes["x"], attributes["y"], shares.Min), size))
}

// usualRegion is that of a mask or a filter.
var usualRegion = raster.Unit.Outset(0.1)

// contentToUser maps the content of a pattern, a clip or a mask, which is in the user's units unless it says otherwise.
func contentToUser(units string, box vector.Rect) vector.Affine {
	if units == "objectBoundingBox" {
		return raster.RectToRect(raster.Unit, box)
	}
	return vector.Identity
}
