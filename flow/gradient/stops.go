package gradient

import (
	"math"
	"slices"

	"caskfilm/media/css"
	"caskfilm/media/display"
	"caskfilm/media/vector"
)

// stops gives each stop its part of a length. CSS blends colours multiplied by their opacity and the painter does not,
// so more stops go where that would show: a fade to transparent must not pass through grey.
func (g *Gradient) stops(length float64) (stops []display.Stop) {
	const steps = 8
	for i, stop := range g.Stops {
		next := display.Stop{Offset: stop.At.of(length) / length, Colour: stop.Colour}
		if i > 0 {
			last := stops[len(stops)-1]
			next.Offset = max(next.Offset, last.Offset)
			switch a, b := last.Colour, next.Colour; {
			case a.A == b.A || withOpacity(a, b.A) == b:
			case a.A == 0:
				stops = append(stops, display.Stop{Offset: last.Offset, Colour: withOpacity(b, 0)})
			case b.A == 0:
				stops = append(stops, display.Stop{Offset: next.Offset, Colour: withOpacity(a, 0)})
			default:
				for step := 1.0; step < steps; step++ {
					stops = append(stops, stopBetween(last, next, step/steps))
				}
			}
		}
		stops = append(stops, next)
	}
	return stops
}

func withOpacity(c display.Colour, opacity float32) display.Colour {
	c.A = opacity
	return c
}

func stopBetween(from, to display.Stop, progress float64) display.Stop {
	return display.Stop{Offset: lerp(from.Offset, to.Offset, progress), Colour: css.Mix(from.Colour, to.Colour, progress)}
}

// fitStops brings the stops within 0 and 1, which is all that the painter reads.
func fitStops(g *display.Gradient, repeats bool) {
	first, last := g.Stops[0].Offset, g.Stops[len(g.Stops)-1].Offset
	period := last - first
	end := 1.0
	switch {
	case repeats && period > 0 && g.Kind == display.Conic:
		g.Stops = repeatStops(g.Stops, period, 1)
	case repeats && period > 0:
		g.Stops = repeatStops(g.Stops, period, period)
		g.Spread = display.Repeat
		end = period
	case g.Kind == display.Radial:
		end = max(last, 1)
	}
	g.Stops = cutStops(g.Stops, 0, end)
	g.Transform = vector.Affine{XX: end, X: g.Focus.X * (1 - end), YY: end, Y: g.Focus.Y * (1 - end)}.Then(g.Transform)
}

// repeatStops copies stops along until they cover 0 to end.
func repeatStops(stops []display.Stop, period, end float64) (repeated []display.Stop) {
	const maxRepeats = 360
	shift := math.Floor(-stops[0].Offset/period) * period
	for n := 0; n < maxRepeats && (n == 0 || stops[0].Offset+shift < end); n++ {
		for _, stop := range stops {
			repeated = append(repeated, display.Stop{Offset: stop.Offset + shift, Colour: stop.Colour})
		}
		shift += period
	}
	return repeated
}

// cutStops returns the part between two offsets, stretched over 0 to 1.
func cutStops(stops []display.Stop, from, to float64) []display.Stop {
	at := func(offset float64) display.Stop {
		i := slices.IndexFunc(stops, func(stop display.Stop) bool { return stop.Offset > offset })
		switch i {
		case -1:
			return display.Stop{Offset: offset, Colour: stops[len(stops)-1].Colour}
		case 0:
			return display.Stop{Offset: offset, Colour: stops[0].Colour}
		}
		return stopBetween(stops[i-1], stops[i], (offset-stops[i-1].Offset)/(stops[i].Offset-stops[i-1].Offset))
	}
	cut := slices.DeleteFunc(slices.Clone(stops), func(stop display.Stop) bool { return stop.Offset < from || stop.Offset > to })
	if stops[0].Offset < from || len(cut) == 0 {
		cut = slices.Insert(cut, 0, at(from))
	}
	if stops[len(stops)-1].Offset > to && cut[len(cut)-1].Offset < to {
		cut = append(cut, at(to))
	}
	for i := range cut {
		cut[i].Offset = min(max((cut[i].Offset-from)/(to-from), 0), 1)
	}
	return cut
}
