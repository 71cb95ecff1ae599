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
	curve := s.curve(given.Stops.Values)
	for _, segment := range curve {
		g.Blends = append(g.Blends, paints.BlendsOf(segment.Start, segment.End, given.Stops.Count)...)
	}
	g.Blends = s.filteredBlends(g.Blends)
	values, filter := s.play(curve), s.filter()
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
