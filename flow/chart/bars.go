package chart

import (
	"math"

	"caskfilm/media/display"
	"caskfilm/media/raster"
	"caskfilm/media/vector"
)

const (
	// groupShare is the part of a point's room that its bars take, and thickestBar is in ems.
	groupShare, thickestBar = 0.72, 6
	// barStagger is the part of the entrance over which the bars start.
	barStagger = 0.4
)

// groupWidth is that of a point's bars together, given its room and how many stand side by side.
func (c *canvas) groupWidth(room, abreast float64) float64 {
	thickest := thickestBar * c.FontSize
	if c.Horizontal {
		thickest /= 2
	}
	return min(groupShare*room, thickest*abreast)
}

// barPitch is the room for each bar's value, along an axis of some length.
func (c *canvas) barPitch(d *Data, length float64) float64 {
	room, abreast := length/float64(d.Points()), float64(len(d.Series))
	if c.Stacked || abreast == 1 {
		return room
	}
	return c.groupWidth(room, abreast) / abreast
}

func (g *graph) drawBars() {
	from, to := g.plans[0].data, g.plans[1].data
	length := g.plot.Size().X
	if g.Horizontal {
		length = g.plot.Size().Y
	}
	lanes := g.spans(g.series, [2][]float64{equalShares(len(from.Series)), equalShares(len(to.Series))})
	abreast := g.mix(float64(len(from.Series)), float64(len(to.Series)))
	if g.Stacked {
		abreast = 1
	}
	for i, slot := range g.spans(g.points, [2][]float64{equalShares(from.Points()), equalShares(to.Points())}) {
		point, middle := g.points[i], slot.middle()
		g.drawLabel(point, middle)
		width := g.groupWidth((slot.end-slot.start)*length, abreast) / length
		start := 0.06 + barStagger*middle
		b := bars{graph: g, point: point, grown: easeOut(ramp(g.Entered, start, start+0.94-barStagger))}
		if group := (span{start: middle - width/2, end: middle + width/2}); g.Stacked {
			b.drawStack(group)
		} else {
			b.drawAbreast(group, lanes)
		}
	}
}

// bars are those of one point.
type bars struct {
	*graph
	point pair
	grown float64
}

// valueOf returns a bar's value now, and how far it is there rather than blank.
func (b bars) valueOf(series pair) (value, presence float64) {
	values, there := b.valuesAt(series, b.point), [2]float64{1, 1}
	for side, value := range values {
		if value.isBlank() {
			there[side] = 0
		}
	}
	return b.mix(values[0].orZero(), values[1].orZero()) * b.grown, b.mix(there[0], there[1])
}

func (b bars) colourOfBar(series int) display.Colour {
	if b.ColourPoints && len(b.series) == 1 {
		return b.colourOf(b.point, [2][]string{b.plans[0].data.Labels, b.plans[1].data.Labels}, b.Resting.Labels)
	}
	return b.seriesColours[series]
}

func (b bars) drawAbreast(group span, lanes []span) {
	for i, series := range b.series {
		lane := span{start: lerp(group.start, group.end, lanes[i].start), end: lerp(group.start, group.end, lanes[i].end)}
		gap := 0.05 * (lane.end - lane.start)
		value, presence := b.valueOf(series)
		b.drawBar(span{start: lane.start + gap, end: lane.end - gap}, 0, value, true, b.colourOfBar(i))
		b.drawValue(lane.middle(), value, value, presence)
	}
}

// drawStack piles values up from zero, and negative ones down. It writes their total.
func (b bars) drawStack(group span) {
	var whole, reached [2]float64
	sideOf := func(value float64) int { return int(0.5 - math.Copysign(0.5, value)) }
	presence := 0.0
	for _, series := range b.series {
		value, there := b.valueOf(series)
		whole[sideOf(value)] += value
		presence = max(presence, there)
	}
	for i, series := range b.series {
		value, _ := b.valueOf(series)
		side := sideOf(value)
		base := reached[side]
		reached[side] += value
		b.drawBar(group, base, reached[side], reached[side] == whole[side], b.colourOfBar(i))
	}
	total := whole[0] + whole[1]
	b.drawValue(group.middle(), whole[sideOf(total)], total, presence)
}

// drawBar rounds the end of one that is outermost, and leaves a seam after any other.
func (b bars) drawBar(lane span, base, value float64, outermost bool, colour display.Colour) {
	foot, tip := b.at(lane.start, base), b.at(lane.end, value)
	b.Tips = append(b.Tips, tip)
	outwards := b.at(0, value).Sub(b.at(0, base))
	length := outwards.Length()
	if length == 0 {
		return
	}
	if !outermost {
		tip = tip.Sub(outwards.Times(min(0.08*b.FontSize/length, 0.5)))
	}
	box := display.Box{Rect: raster.BoundingBox(foot, tip)}
	if outermost {
		r := min(0.3*b.FontSize, length, b.at(lane.end, 0).Sub(b.at(lane.start, 0)).Length()/4)
		switch {
		case outwards.Y < 0:
			box.Radii = [4]float64{r, r, 0, 0}
		case outwards.Y > 0:
			box.Radii = [4]float64{0, 0, r, r}
		case outwards.X > 0:
			box.Radii = [4]float64{0, r, r, 0}
		default:
			box.Radii = [4]float64{r, 0, 0, r}
		}
	}
	b.fill(display.Outline{Box: box}, colour)
}

// drawValue writes a number past the end of a bar.
func (b bars) drawValue(along, end, value, presence float64) {
	size, opacity := b.valueStyle()
	if opacity *= ramp(presence, 0.7, 1) * ramp(b.grown, 0.15, 0.6); opacity == 0 {
		return
	}
	outwards := vector.Pt(0, -1)
	if b.Horizontal {
		outwards = vector.Pt(1, 0)
	}
	if end < 0 {
		outwards = outwards.Times(-1)
	}
	at := b.at(along, end).Add(outwards.Times(valueGap * b.FontSize))
	caption, anchor := b.valueCaption(value, size), vector.Pt(0.5, 0.5).Sub(outwards.Times(0.5))
	if b.ValueLabels == AutoValues { // the plan has made room, and bars that pass each other must not blink
		b.write(caption, at, anchor, b.Ink.Faded(opacity))
	} else {
		b.writeValue(caption, at, anchor, b.Ink.Faded(opacity))
	}
}
