package chart

import (
	"cmp"
	"slices"

	"caskfilm/media/display"
	"caskfilm/media/vector"
)

// valueAt is the reverse of at.
func (g *graph) valueAt(point vector.Point) float64 {
	return lerp(g.high, g.low, (point.Y-g.plot.Min.Y)/g.plot.Size().Y)
}

// drawEndValues writes by the head of each line what it has reached, and moves those apart that would meet.
func (g *graph) drawEndValues(trails []trail) {
	type ending struct {
		at     vector.Point
		value  float64
		colour display.Colour
	}
	var endings []ending
	below := 0.0
	for _, t := range trails {
		if len(t.curves) == 0 {
			continue
		}
		end := t.curves[len(t.curves)-1].end()
		value := g.valueAt(end)
		for _, s := range t.samples {
			if !s.value.isBlank() && g.at(s.along, float64(s.value)) == end { // so that it is exact at rest
				value = float64(s.value)
			}
		}
		endings = append(endings, ending{at: end, value: value - below, colour: t.colour.Faded(t.presence)})
		if g.Stacked {
			below = value
		}
	}
	size, _ := g.valueStyle()
	height := LineHeight * size
	slices.SortStableFunc(endings, func(a, b ending) int { return cmp.Compare(a.at.Y, b.at.Y) })
	for i := 1; i < len(endings); i++ {
		endings[i].at.Y = max(endings[i].at.Y, endings[i-1].at.Y+height)
	}
	for i, e := range endings {
		e.at.Y = min(e.at.Y, g.plot.Max.Y-float64(len(endings)-1-i)*height)
		if e.at.Y >= g.frame.Min.Y {
			g.write(g.valueCaption(e.value, size), e.at.Add(vector.Pt(endGap*g.FontSize, 0)), vector.Pt(0, 0.5), e.colour)
		}
	}
}

// drawPointValues writes each on the side of its point that the line leaves free.
func (g *graph) drawPointValues(t trail) {
	size, _ := g.valueStyle()
	for i, s := range t.samples {
		if s.value.isBlank() {
			continue
		}
		before, after := t.samples[max(i-1, 0)].value, t.samples[min(i+1, len(t.samples)-1)].value
		at, anchor, gap := g.at(s.along, float64(s.value)), vector.Pt(0.5, 1), -valueGap*g.FontSize
		switch {
		case before > s.value && after > s.value:
			anchor.Y, gap = 0, -gap
		case after > s.value && i > 0:
			anchor.X = 0.9
		case before > s.value || i == 0:
			anchor.X = 0.1
		}
		opacity := t.presence * ramp(g.presence(g.points[i]), 0.7, 1) * ramp(t.head*1.05, s.along, s.along+0.05)
		g.dot(at, min(0.8*dotRadius*g.FontSize, g.pitch(g.plans[1])/3), t.colour.Faded(opacity))
		g.writeValue(g.valueCaption(float64(s.value), size), at.Add(vector.Pt(0, gap)), anchor, g.Ink.Faded(opacity))
	}
}
