package lottie

import (
	"caskfilm/flow/lottie/paints"
	"caskfilm/flow/lottie/signal"
	"caskfilm/media/display"
	"caskfilm/media/lottie"
)

func (s scope) gradient(given lottie.Gradient) paints.Gradient {
	g := paints.Gradient{Omit: s.omit, Kind: display.Linear, Start: s.pair(given.Start, 0), End: s.pair(given.End, 0)}
	if given.Type == lottie.Radial {
		g.Kind = display.Radial
	}
	g.Highlight, g.HighlightAngle = s.fraction(given.Highlight, 0), s.number(given.HighlightAngle, 0)
	values, filter := s.numbers(given.Stops.Values), s.filter()
	g.Stops = signal.Derive(func(t float64) []display.Stop {
		numbers := values.At(t)
		if !s.spend(len(numbers) * len(numbers)) {
			numbers = nil
		}
		stops := paints.StopsOf(numbers, given.Stops.Count)
		for i := range stops {
			stops[i].Colour = filter.At(t)(stops[i].Colour)
		}
		return stops
	}, values.Cues, filter.Cues)
	return g
}
