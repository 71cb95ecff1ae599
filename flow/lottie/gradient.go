package lottie

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"caskfilm/flow/property"
	"caskfilm/media/display"
	"caskfilm/media/lottie"
	"caskfilm/media/vector"
)

// maxStops is the most that Flow's gradients have.
const maxStops = 64

// gradient lies between two points. Flow's is measured from a node's box, so it has keys where that changes.
type gradient struct {
	*converter
	radial     bool
	start, end pair
	stops      signal[[]display.Stop]
}

func (s scope) gradient(given lottie.Gradient) gradient {
	g := gradient{converter: s.converter, radial: given.Type == lottie.Radial, start: s.pair(given.Start, 0), end: s.pair(given.End, 0)}
	if g.radial && !is(s.number(given.Highlight, 0), 0) {
		s.omit("a radial gradient's highlight (it stays in the middle)")
	}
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
		return make([]display.Stop, 2)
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
	return thinned(straightened(append(stops, stops[len(stops)-1])[:max(len(stops), 2)]))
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

// straightened adds stops where both colour and opacity change. Lottie blends those apart, and Flow, like CSS, multiplied together.
func straightened(stops []display.Stop) []display.Stop {
	const steps = 4
	more := stops[:1:1]
	for i, next := range stops[1:] {
		last := stops[i]
		a, b := last.Colour, next.Colour
		for step := 1.0; step < steps && a.A != b.A && (a.R != b.R || a.G != b.G || a.B != b.B); step++ {
			more = append(more, display.Stop{Offset: lerp(last.Offset, next.Offset, step/steps), Colour: mixRGB(a, b, step/steps)})
		}
		more = append(more, next)
	}
	return more
}

// thinned keeps an even choice of too many stops.
func thinned(stops []display.Stop) []display.Stop {
	if len(stops) <= maxStops {
		return stops
	}
	kept := make([]display.Stop, maxStops)
	for i := range kept {
		kept[i] = stops[i*(len(stops)-1)/(maxStops-1)]
	}
	return kept
}

// channel has as its numbers a linear gradient's angle, or a radial one's radius and centre, and then the pixels to each stop.
func (g gradient) channel(name property.Name, box signal[vector.Rect], opacity number) channel {
	samples := derive(func(t float64) (s sample) {
		start, within := g.start.at(t), box.at(t)
		way := g.end.at(t).Sub(start)
		length, before := max(way.Length(), 1e-3), 0.0
		if g.radial {
			s.numbers = []float64{length, start.X - within.Min.X, start.Y - within.Min.Y}
		} else {
			angle := math.Atan2(way.Y, way.X)
			sin, cos := math.Sincos(angle)
			fromMiddle, size := start.Sub(within.Centre()), within.Size()
			before = fromMiddle.X*cos + fromMiddle.Y*sin + (math.Abs(size.X*cos)+math.Abs(size.Y*sin))/2
			s.numbers = []float64{angle/radiansPerDegree + 90}
		}
		for _, stop := range g.stops.at(t) {
			stop.Colour.A *= level(opacity.at(t))
			s.numbers, s.colours = append(s.numbers, before+stop.Offset*length), append(s.colours, stop.Colour)
		}
		return s
	}, g.start.cues(), g.end.cues(), g.stops.cues, box.cues, opacity.cues)
	return channel{name: name, signal: samples, tolerance: 2 * g.pixel, write: g.write}
}

func (g gradient) write(s sample) property.Value {
	text := func(i int) string { return decimal(clamp(s.numbers[i], -1e6, 1e6), 2*g.pixel) }
	parts := []string{"linear-gradient(" + text(0) + "deg"}
	if g.radial {
		parts[0] = fmt.Sprintf("radial-gradient(circle %spx at %spx %spx", text(0), text(1), text(2))
	}
	for i, colour := range s.colours {
		parts = append(parts, property.FormatColour(colour)+" "+text(len(s.numbers)-len(s.colours)+i)+"px")
	}
	return property.Text(strings.Join(parts, ", ") + ")")
}
