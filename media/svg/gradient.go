package svg

import (
	"slices"

	"caskfilm/media/display"
	"caskfilm/media/svg/dom"
	"caskfilm/media/svg/syntax"
	"caskfilm/media/vector"
)

func (r reader) gradient(e *dom.Element, opacity float64, s *style, box vector.Rect) display.Paint {
	attributes, content := r.template(e)
	space := spaceOf(attributes["gradientUnits"], s, box)
	g := &display.Gradient{Stops: r.stops(content, opacity)}
	if len(g.Stops) == 0 || !display.Drawable(space.toUser) {
		return display.Paint{}
	}
	if spread := display.Spread(attributes["spreadMethod"]); spread == display.Repeat || spread == display.Reflect {
		g.Spread = spread
	}
	if e.Name == "linearGradient" {
		from := space.at(attributes["x1"], attributes["y1"], vector.Point{})
		along := space.at(attributes["x2"], attributes["y2"], vector.Pt(1, 0)).Sub(from)
		g.Kind, g.Transform = display.Linear, vector.Affine{XX: along.X, XY: -along.Y, X: from.X, YX: along.Y, YY: along.X, Y: from.Y}
	} else {
		shapeRadial(g, attributes, space)
	}
	own, _ := s.parseTransform(attributes["gradientTransform"])
	g.Transform = g.Transform.Then(own).Then(space.toUser)
	last := g.Stops[len(g.Stops)-1].Colour
	if !display.Drawable(g.Transform) || !slices.ContainsFunc(g.Stops, func(stop display.Stop) bool { return stop.Colour != last }) {
		return display.Paint{Colour: last}
	}
	return display.Paint{Gradient: g}
}

func (r reader) stops(gradient *dom.Element, opacity float64) (stops []display.Stop) {
	if !r.spend(len(gradient.Children) / 4) {
		return nil
	}
	least := 0.0
	for _, e := range gradient.Children {
		if e.Name == "stop" {
			s := r.styleOf(e)
			offset, _ := syntax.ParseFraction(e.Attributes["offset"])
			least = max(least, offset)
			stops = append(stops, display.Stop{Offset: least, Colour: s.colourOf(s.stopColour, s.stopOpacity*opacity)})
		}
	}
	return stops
}

func shapeRadial(g *display.Gradient, attributes map[string]string, space space) {
	whole := diagonal(space.whole)
	centre := space.at(attributes["cx"], attributes["cy"], vector.Pt(0.5, 0.5))
	radius := space.lengthOr(attributes["r"], whole, whole/2)
	if radius <= 0 {
		return
	}
	focus := vector.Pt(space.lengthOr(attributes["fx"], space.whole.X, centre.X), space.lengthOr(attributes["fy"], space.whole.Y, centre.Y))
	g.Kind, g.Transform = display.Radial, vector.Affine{XX: radius, X: centre.X, YY: radius, Y: centre.Y}
	g.Focus = focus.Sub(centre).Times(1 / radius)
	// The circles from a focal one outwards are part of a cone that starts from a point further back.
	if inner := space.lengthOr(attributes["fr"], whole, 0) / radius; inner > 0 && inner < 1 {
		g.Focus = g.Focus.Times(1 / (1 - inner))
		for i, stop := range g.Stops {
			g.Stops[i].Offset = inner + stop.Offset*(1-inner)
		}
	}
}
