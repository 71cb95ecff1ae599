package chart

import (
	"math"
	"slices"

	"caskfilm/media/display"
	"caskfilm/media/raster"
	"caskfilm/media/vector"
)

// graph is a chart with axes, between the plans of two tables.
type graph struct {
	*canvas
	plans          [2]*plan
	points, series []pair
	seriesColours  []display.Colour
	// These are blended from the plans.
	frame, plot vector.Rect
	low, high   float64
}

// mostToTurn is the most bars that lie down for the sake of their labels. More are likely to be times, which read across.
const mostToTurn = 16

func (c *canvas) plot(room vector.Rect, from, to *Data) {
	c.Horizontal = c.Horizontal && c.Kind == Bar
	c.Stacked = c.Stacked && c.Kind != Line
	if c.MayTurn && c.Kind == Bar && c.Resting.Points() <= mostToTurn && c.labelsAreLong() {
		upright := c.newPlan(room, c.Resting)
		isCut := func(label string) bool { return !c.wraps(label, upright.label) }
		c.Horizontal = upright.stride > 1 || slices.ContainsFunc(c.Resting.Labels, isCut)
	}
	a := c.newPlan(room, from)
	b := a
	if to != from {
		b = c.newPlan(room, to)
	}
	mixRect := func(a, b vector.Rect) vector.Rect {
		return vector.Rect{Min: c.mixPoint(a.Min, b.Min), Max: c.mixPoint(a.Max, b.Max)}
	}
	g := &graph{
		canvas: c, plans: [2]*plan{a, b}, points: matchPoints(from, to), series: match(from.names(), to.names()),
		frame: mixRect(a.frame, b.frame), plot: mixRect(a.plot, b.plot), low: c.mix(a.low, b.low), high: c.mix(a.high, b.high),
	}
	if g.plot.Empty() {
		return
	}
	if c.Kind != Bar && !keepOrder(g.points) { // the points of a line cannot pass one another
		g.points = match(make([]string, from.Points()), make([]string, to.Points()))
	}
	for _, series := range g.series {
		g.seriesColours = append(g.seriesColours, c.colourOf(series, [2][]string{from.names(), to.names()}, c.Resting.names()))
	}
	g.drawLegend()
	g.drawTicks()
	if c.Kind == Bar {
		g.drawBars()
	} else {
		g.drawLines()
	}
}

// labelsAreLong is false for short ones such as months and years, which are better thinned out.
func (c *canvas) labelsAreLong() bool {
	return slices.ContainsFunc(c.Resting.Labels, func(label string) bool { return len(label) > 4 })
}

// at returns the point of a value, at some fraction of the other axis.
func (g *graph) at(along, value float64) vector.Point {
	up := (value - g.low) / (g.high - g.low)
	if g.Horizontal {
		return g.plot.At(vector.Pt(up, along))
	}
	return g.plot.At(vector.Pt(along, 1-up))
}

// drawTicks moves each tick with the scale. Those that only one table has fade, and so do those that pass the end of the axis.
func (g *graph) drawTicks() {
	from, to := g.plans[0].ticks, g.plans[1].ticks
	for _, tick := range slices.Compact(slices.Sorted(slices.Values(slices.Concat(from, to)))) {
		past := max(g.low-tick, tick-g.high) / (g.high - g.low)
		g.crossFade(slices.Contains(from, tick) && slices.Contains(to, tick), func(side int, opacity float64) {
			if own := g.plans[side]; slices.Contains(own.ticks, tick) {
				// They also fade as the scale shrinks, before they can meet.
				opacity *= ramp((own.high-own.low)/(g.high-g.low), 0.45, 0.8)
				g.drawTick(tick, opacity*ramp(past, 0.03, slack)*g.framing())
			}
		})
	}
	if g.low <= 0 && g.high >= 0 {
		g.drawRule(0, g.Ink.Faded(baselineInk*g.framing()))
	}
}

func (g *graph) drawTick(value, opacity float64) {
	if g.Grid && value != 0 {
		g.drawRule(value, g.Ink.Faded(gridInk*opacity))
	}
	if !g.Axis {
		return
	}
	at, anchor := vector.Pt(g.frame.Min.X-labelGap*g.FontSize, g.at(0, value).Y), vector.Pt(1, 0.5)
	if g.Horizontal {
		at, anchor = vector.Pt(g.at(0, value).X, g.frame.Max.Y+labelGap*g.FontSize), vector.Pt(0.5, 0)
	}
	g.write(g.tickCaption(value), at, anchor, g.Ink.Faded(mutedInk*opacity))
}

// drawRule is two pixels thick at 1080p, since one flickers in video.
func (g *graph) drawRule(value float64, colour display.Colour) {
	thickness := max(math.Round(g.FontSize/16), 1)
	at := g.at(0, value).Sub(vector.Pt(thickness, thickness).Times(0.5))
	if g.progress == 0 {
		at = vector.Pt(math.Round(at.X), math.Round(at.Y))
	}
	rule := raster.RectAt(vector.Pt(g.frame.Min.X, at.Y), vector.Pt(g.frame.Size().X, thickness))
	if g.Horizontal {
		rule = raster.RectAt(vector.Pt(at.X, g.frame.Min.Y), vector.Pt(thickness, g.frame.Size().Y))
	}
	g.fill(display.Outline{Box: display.Box{Rect: rule}}, colour)
}

// drawLabel writes a point's label at some fraction of its axis.
func (g *graph) drawLabel(point pair, along float64) {
	captions := [2]Caption{g.plans[0].labelOf(point[0]), g.plans[1].labelOf(point[1])}
	at, anchor := vector.Pt(g.at(along, 0).X, g.frame.Max.Y+labelGap*g.FontSize), vector.Pt(0.5, 0)
	if g.Horizontal {
		at, anchor = vector.Pt(g.frame.Min.X-labelGap*g.FontSize, g.at(along, 0).Y), vector.Pt(1, 0.5)
	}
	same := captions[0].Text == captions[1].Text && captions[0].Size == captions[1].Size && g.Measure(captions[0]) == g.Measure(captions[1])
	g.crossFade(same, func(side int, opacity float64) {
		if point[1-side] == absent { // it has less and less room
			opacity = ramp(g.presence(point), 0.75, 1)
		}
		g.write(captions[side], at, anchor, g.Ink.Faded(0.8*opacity*g.framing()))
	})
}

// valueStyle is the size and the opacity of the values that are written. They fade if only one table has room for them.
func (g *graph) valueStyle() (size, opacity float64) {
	from, to := g.plans[0].valueSize, g.plans[1].valueSize
	switch {
	case from > 0 && to > 0:
		return g.mix(from, to), 1
	case from > 0:
		return from, ramp(g.progress, 0.3, 0)
	case to > 0:
		return to, ramp(g.progress, 0.7, 1)
	}
	return 0, 0
}

// valuesAt returns what each table has of a series at a point.
func (g *graph) valuesAt(series, point pair) [2]Value {
	return [2]Value{g.plans[0].data.value(series[0], point[0]), g.plans[1].data.value(series[1], point[1])}
}
