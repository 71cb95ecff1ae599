package paints

import (
	"math"
	"slices"

	"caskfilm/flow/gradient"
	"caskfilm/flow/lottie/fit"
	"caskfilm/flow/lottie/geometry"
	"caskfilm/flow/lottie/signal"
	"caskfilm/flow/property"
	"caskfilm/media/display"
	"caskfilm/media/lottie"
	"caskfilm/media/vector"
)

// Gradient lies between two points. Flow's is measured from a node's box, so it has keys where that changes.
type Gradient struct {
	// Omit lists a feature that is not carried.
	Omit       func(format string, args ...any)
	Kind       display.GradientKind
	Start, End signal.Pair
	// Highlight is a part of the radius, and highlightAngle is from the line to the end.
	Highlight, HighlightAngle signal.Number
	Stops                     signal.Signal[[]display.Stop]
	Blends                    fit.Blends
}

// BlendsOf lists those along a gradient of some colours, and those by which each of them becomes one of another's.
func BlendsOf(from, to lottie.Vector, count int) (blends fit.Blends) {
	count = min(count, len(from)/4, len(to)/4)
	colour := func(numbers lottie.Vector, stop int) display.Colour { return ColourOf(numbers[4*stop+1:], 1) }
	for i := range count {
		own := colour(from, i)
		blends = append(blends, fit.Blend{From: own, To: colour(to, i)}, fit.Blend{From: own, To: colour(from, min(i+1, count-1))})
	}
	return blends
}

// StopsOf puts colours and opacities together.
func StopsOf(numbers lottie.Vector, count int) (stops []display.Stop) {
	count = max(min(count, len(numbers)/4), 0)
	var colours, opacities []display.Stop
	for v := range slices.Chunk(numbers[:4*count], 4) {
		colours = append(colours, display.Stop{Offset: signal.Clamp(v[0], 0, 1), Colour: ColourOf(v[1:], 1)})
	}
	for v := range slices.Chunk(numbers[4*count:], 2) {
		opacities = append(opacities, display.Stop{Offset: signal.Clamp(v[0], 0, 1), Colour: display.Colour{A: level(v.At(1))}})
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
	slices.SortStableFunc(stops, func(a, b display.Stop) int { return signal.CompareTimes(a.Offset, b.Offset) })
	return stops
}

func colourAt(stops []display.Stop, offset float64) display.Colour {
	switch i := slices.IndexFunc(stops, func(stop display.Stop) bool { return stop.Offset > offset }); i {
	case -1:
		return stops[len(stops)-1].Colour
	case 0:
		return stops[0].Colour
	default:
		return display.MixSRGB(stops[i-1].Colour, stops[i].Colour, (offset-stops[i-1].Offset)/(stops[i].Offset-stops[i-1].Offset))
	}
}

// laid returns the gradient as the painter would have it.
func (g Gradient) laid(t, opacity float64) *display.Gradient {
	start := g.Start.At(t)
	way := g.End.At(t).Sub(start)
	if way.Length() < 1e-3 {
		way = vector.Pt(1e-3, 0)
	}
	laid := &display.Gradient{Kind: g.Kind, Transform: vector.Affine{XX: way.X, XY: -way.Y, X: start.X, YX: way.Y, YY: way.X, Y: start.Y}}
	sin, cos := math.Sincos(g.HighlightAngle.At(t) * geometry.RadiansPerDegree)
	laid.Focus = vector.Pt(cos, sin).Times(signal.Clamp(g.Highlight.At(t), -0.99, 0.99))
	for _, stop := range g.Stops.At(t) {
		stop.Colour.A *= level(opacity)
		laid.Stops = append(laid.Stops, stop)
	}
	if last := laid.Stops[len(laid.Stops)-1]; last == laid.Stops[0] { // Flow's has two places at least
		laid.Stops = laid.Stops[:1]
	}
	return laid
}

// Channel has as its numbers the gradient's angle and then its measures.
func (g Gradient) Channel(name property.Name, box signal.Signal[vector.Rect], opacity signal.Number) fit.Channel {
	const percent, tolerance = 100, 0.05
	samples := signal.Derive(func(t float64) fit.Sample {
		fitted, isWhole := gradient.Fit(g.laid(t, opacity.At(t)), box.At(t))
		if !isWhole {
			g.Omit("some of a gradient's many colours")
		}
		s := fit.Sample{Numbers: []float64{signal.Clamp(fitted.Angle, -360, 360)}}
		for _, measure := range measuresOf(fitted) {
			s.Numbers = append(s.Numbers, percent*signal.Clamp(*measure, -1e4, 1e4))
		}
		for _, stop := range fitted.Stops {
			s.Colours = append(s.Colours, stop.Colour)
		}
		return s
	}, g.Start.Cues(), g.End.Cues(), g.Highlight.Cues, g.HighlightAngle.Cues, g.Stops.Cues, box.Cues, opacity.Cues)
	write := func(s fit.Sample) property.Value {
		fitted := &gradient.Gradient{Kind: g.Kind, Angle: s.Numbers[0]}
		for _, colour := range s.Colours {
			fitted.Stops = append(fitted.Stops, gradient.Stop{Colour: colour})
		}
		for i, measure := range measuresOf(fitted) {
			*measure = s.Numbers[1+i] / percent
		}
		return property.Text(fitted.String())
	}
	return fit.Channel{Name: name, Signal: samples, Tolerance: tolerance, Write: write, Blends: g.Blends}
}

// measuresOf lists the fractions that place a gradient and its stops.
func measuresOf(g *gradient.Gradient) []*float64 {
	measures := []*float64{&g.Radii[0].Fraction, &g.Radii[1].Fraction, &g.Centre[0].Fraction, &g.Centre[1].Fraction, &g.Focus.X, &g.Focus.Y}
	for i := range g.Stops {
		measures = append(measures, &g.Stops[i].At.Fraction)
	}
	return measures
}
