package lottie

import (
	"math"
	"slices"

	"caskfilm/flow/property"
	"caskfilm/media/display"
	"caskfilm/media/lottie"
	"caskfilm/media/vector"
)

// gradient lies between two points. Flow's is measured from a node's box, so it has keys where that changes.
type gradient struct {
	scope
	kind       display.GradientKind
	start, end pair
	// highlight is a part of the radius, and highlightAngle is from the line to the end.
	highlight, highlightAngle number
	stops                     signal[[]display.Stop]
}

func (s scope) gradient(given lottie.Gradient) gradient {
	g := gradient{scope: s, kind: display.Linear, start: s.pair(given.Start, 0), end: s.pair(given.End, 0)}
	if given.Type == lottie.Radial {
		g.kind = display.Radial
	}
	g.highlight, g.highlightAngle = s.fraction(given.Highlight, 0), s.number(given.HighlightAngle, 0)
	values, filter := s.numbers(given.Stops.Values), s.filter()
	g.stops = derive(func(t float64) []display.Stop {
		numbers := values.at(t)
		if !s.spend(len(numbers) * len(numbers)) {
			numbers = nil
		}
		stops := stopsOf(numbers, given.Stops.Count)
		for i := range stops {
			stops[i].Colour = filter.at(t)(stops[i].Colour)
		}
		return stops
	}, values.cues, filter.cues)
	return g
}

// stopsOf puts colours and opacities together.
func stopsOf(numbers lottie.Vector, count int) (stops []display.Stop) {
	count = max(min(count, len(numbers)/4), 0)
	var colours, opacities []display.Stop
	for v := range slices.Chunk(numbers[:4*count], 4) {
		colours = append(colours, display.Stop{Offset: clamp(v[0], 0, 1), Colour: colourOf(v[1:], 1)})
	}
	for v := range slices.Chunk(numbers[4*count:], 2) {
		opacities = append(opacities, display.Stop{Offset: clamp(v[0], 0, 1), Colour: display.Colour{A: level(v.At(1))}})
	}
	if len(colours) == 0 {
		return make([]display.Stop, 1)
	}
	stops = slices.Clone(colours)
	for i, opacity := range opacities {
		if i < len(colours) && colours[i].Offset == opacity.Offset {
			stops[i].Colour.A = opacity.Colour.A
			continue
		}
		if i < len(colours) {
			stops[i].Colour.A = colourAt(opacities, colours[i].Offset).A
		}
		stop := display.Stop{Offset: opacity.Offset, Colour: colourAt(colours, opacity.Offset)}
		stop.Colour.A = opacity.Colour.A
		stops = append(stops, stop)
	}
	for i := len(opacities); i > 0 && i < len(colours); i++ {
		stops[i].Colour.A = colourAt(opacities, colours[i].Offset).A
	}
	slices.SortStableFunc(stops, func(a, b display.Stop) int { return compareTimes(a.Offset, b.Offset) })
	return stops
}

func colourAt(stops []display.Stop, offset float64) display.Colour {
	switch i := slices.IndexFunc(stops, func(stop display.Stop) bool { return stop.Offset > offset }); i {
	case -1:
		return stops[len(stops)-1].Colour
	case 0:
		return stops[0].Colour
	default:
		return mixRGB(stops[i-1].Colour, stops[i].Colour, (offset-stops[i-1].Offset)/(stops[i].Offset-stops[i-1].Offset))
	}
}

// laid returns the gradient as the painter would have it.
func (g gradient) laid(t, opacity float64) *display.Gradient {
	start := g.start.at(t)
	way := g.end.at(t).Sub(start)
	if way.Length() < 1e-3 {
		way = vector.Pt(1e-3, 0)
	}
	laid := &display.Gradient{Kind: g.kind, Transform: vector.Affine{XX: way.X, XY: -way.Y, X: start.X, YX: way.Y, YY: way.X, Y: start.Y}}
	sin, cos := math.Sincos(g.highlightAngle.at(t) * radiansPerDegree)
	laid.Focus = vector.Pt(cos, sin).Times(clamp(g.highlight.at(t), -0.99, 0.99))
	for _, stop := range g.stops.at(t) {
		stop.Colour.A *= level(opacity)
		laid.Stops = append(laid.Stops, stop)
	}
	if last := laid.Stops[len(laid.Stops)-1]; last == laid.Stops[0] { // Flow's has two places at least
		laid.Stops = laid.Stops[:1]
	}
	return laid
}

// channel has as its numbers the gradient's angle and then its measures.
func (g gradient) channel(name property.Name, box signal[vector.Rect], opacity number) channel {
	const percent, tolerance = 100, 0.05
	samples := derive(func(t float64) sample {
		fitted, isWhole := property.GradientOf(g.laid(t, opacity.at(t)), box.at(t))
		if !isWhole {
			g.omit("some of a gradient's many colours")
		}
		s := sample{numbers: []float64{clamp(fitted.Angle, -360, 360)}}
		for _, measure := range measuresOf(fitted) {
			s.numbers = append(s.numbers, percent*clamp(*measure, -1e4, 1e4))
		}
		for _, stop := range fitted.Stops {
			s.colours = append(s.colours, stop.Colour)
		}
		return s
	}, g.start.cues(), g.end.cues(), g.highlight.cues, g.highlightAngle.cues, g.stops.cues, box.cues, opacity.cues)
	write := func(s sample) property.Value {
		fitted := &property.Gradient{Kind: g.kind, Angle: s.numbers[0]}
		for _, colour := range s.colours {
			fitted.Stops = append(fitted.Stops, property.Stop{Colour: colour})
		}
		for i, measure := range measuresOf(fitted) {
			*measure = s.numbers[1+i] / percent
		}
		return property.Text(fitted.String())
	}
	return channel{name: name, signal: samples, tolerance: tolerance, write: write}
}

// measuresOf lists the fractions that place a gradient and its stops.
func measuresOf(g *property.Gradient) []*float64 {
	measures := []*float64{&g.Radii[0].Fraction, &g.Radii[1].Fraction, &g.Centre[0].Fraction, &g.Centre[1].Fraction, &g.Focus.X, &g.Focus.Y}
	for i := range g.Stops {
		measures = append(measures, &g.Stops[i].At.Fraction)
	}
	return measures
}
