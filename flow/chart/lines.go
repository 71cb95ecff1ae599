package chart

import (
	"slices"

	"caskfilm/media/display"
	"caskfilm/media/vector"
)

// These are in ems. The last value of a line is written endGap after it.
const lineWidth, dotRadius, endGap = 0.19, 0.28, 0.6

// sample is a value at some fraction of the axis across.
type sample struct {
	along float64
	value Value
}

// trail is one series as it is now.
type trail struct {
	// curves are broken where values are blank.
	curves   []curve
	samples  []sample
	colour   display.Colour
	presence float64
	// head is how far across it has been drawn.
	head float64
}

func (p *plan) along(point int) float64 {
	if p.data.Points() == 1 {
		return 0.5
	}
	return float64(point) / float64(p.data.Points()-1)
}

func (g *graph) drawLines() {
	for i, at := range g.samples(func(int, pair) Value { return 0 }) {
		g.drawLabel(g.points[i], at.along)
	}
	trails := make([]trail, len(g.series))
	for i := range trails {
		trails[i] = g.trailOf(i)
	}
	for i, t := range trails {
		if g.Kind == Area && g.Stacked && i > 0 {
			g.drawArea(t, trails[i-1].curves)
		} else if g.Kind == Area {
			g.drawArea(t, nil)
		}
	}
	for _, t := range slices.Backward(trails) {
		g.drawTrail(t)
	}
	switch g.ValueLabels {
	case AutoValues:
		g.drawEndValues(trails)
	case AllValues:
		for _, t := range trails {
			g.drawPointValues(t)
		}
	}
}

// samples blends the two tables at each point. Where only one has a value, the line grows out of its neighbour.
func (g *graph) samples(valueAt func(side int, point pair) Value) []sample {
	var sides [2][]sample
	for side, p := range g.plans {
		own := make([]sample, len(g.points))
		for i, point := range g.points {
			if own[i].value = blank; point[side] != absent {
				own[i] = sample{along: p.along(point[side]), value: valueAt(side, point)}
			}
		}
		sides[side] = own
	}
	blended := make([]sample, len(g.points))
	from, to := filledIn(sides[0], sides[1]), filledIn(sides[1], sides[0])
	for i := range blended {
		blended[i] = sample{along: g.mix(from[i].along, to[i].along), value: Value(g.mix(float64(from[i].value), float64(to[i].value)))}
		if sides[0][i].value.isBlank() && sides[1][i].value.isBlank() {
			blended[i].value = blank
		}
	}
	return blended
}

// filledIn gives each blank the sample before it, or else the first that there is. With none at all it returns the other table's.
func filledIn(samples, other []sample) []sample {
	first := slices.IndexFunc(samples, func(s sample) bool { return !s.value.isBlank() })
	if first < 0 {
		return other
	}
	filled, last := make([]sample, len(samples)), samples[first]
	for i, s := range samples {
		if !s.value.isBlank() {
			last = s
		}
		filled[i] = last
	}
	return filled
}

func (g *graph) trailOf(index int) trail {
	t := trail{colour: g.seriesColours[index], presence: g.presence(g.series[index])}
	t.samples = g.samples(func(side int, point pair) Value {
		if !g.Stacked {
			return g.valuesAt(g.series[index], point)[side]
		}
		sum := 0.0
		for _, below := range g.series[:index+1] {
			sum += g.valuesAt(below, point)[side].orZero()
		}
		return Value(sum)
	})
	start := 0.05
	if !g.Stacked {
		start += 0.2 * float64(index) / float64(len(g.series))
	}
	drawn := ramp(g.Entered, start, 1)
	t.head, t.presence = easeInOut(drawn), t.presence*ramp(drawn, 0, 0.08)
	var run []vector.Point
	for _, s := range append(slices.Clip(t.samples), sample{value: blank}) {
		if !s.value.isBlank() {
			run = append(run, g.at(s.along, float64(s.value)))
			continue
		}
		g.Tips = append(g.Tips, run...)
		if shown := newCurve(run, g.Smooth).upTo(g.at(t.head, 0).X); len(shown) > 0 {
			t.curves = append(t.curves, shown)
		}
		run = nil
	}
	return t
}

// drawArea fills down to the series below, or else with a wash that fades towards the baseline.
func (g *graph) drawArea(t trail, below []curve) {
	baseline := g.at(0, clamp(0, g.low, g.high)).Y
	for _, c := range t.curves {
		floor := curve{{Point: vector.Pt(c[0].X, baseline)}, {Point: vector.Pt(c.end().X, baseline)}}
		if len(below) > 0 {
			floor = below[0]
		}
		area := display.Shape{Outline: display.Outline{Path: c.over(floor)}, Paint: display.Paint{Colour: t.colour.Faded(0.5 * t.presence)}}
		if !g.Stacked {
			reach := max(baseline-g.plot.Min.Y, g.plot.Max.Y-baseline)
			deep, faint := t.colour.Faded(0.5*t.presence), t.colour.Faded(0.04*t.presence)
			area.Paint = display.Paint{Gradient: &display.Gradient{
				Kind:      display.Linear,
				Transform: vector.Affine{XY: 1, YX: 2 * reach, Y: baseline - reach},
				Stops:     []display.Stop{{Colour: deep}, {Offset: 0.5, Colour: faint}, {Offset: 1, Colour: deep}},
			}}
		}
		g.Shapes = append(g.Shapes, area)
	}
}

// drawTrail puts a dot on the end of the line, and on each point that stands alone.
func (g *graph) drawTrail(t trail) {
	colour := t.colour.Faded(t.presence)
	width := clamp(g.mix(g.pitch(g.plans[0]), g.pitch(g.plans[1]))/2, 0.5*lineWidth*g.FontSize, lineWidth*g.FontSize)
	pen := &vector.Stroke{Width: width, Cap: vector.RoundCap, Join: vector.RoundJoin}
	for i, c := range t.curves {
		if len(c) > 1 {
			line := display.Shape{Outline: display.Outline{Path: c.path()}, Stroke: pen, Paint: display.Paint{Colour: colour}}
			g.Shapes = append(g.Shapes, line)
		}
		if i == len(t.curves)-1 {
			g.dot(c.end(), dotRadius*g.FontSize, colour)
		} else if len(c) == 1 {
			g.dot(c.end(), width, colour)
		}
	}
}
