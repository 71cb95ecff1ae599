package chart

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"caskfilm/media/display"
	"caskfilm/media/vector"
)

const (
	// MaxSlices is the most that can be told apart. Past it, the smallest are drawn as one.
	MaxSlices  = 8
	otherLabel = "Other"
	// holeShare is a donut's inner radius, as a part of its outer one.
	holeShare = 0.66
)

// slicesOf returns a table's first series as parts of a whole. They keep their resting order, since they cannot pass one another.
func (c *canvas) slicesOf(d *Data) *Data {
	values := d.Series[0].Values
	kept := make([]int, len(values))
	for i := range kept {
		kept[i] = i
	}
	slices.SortStableFunc(kept, func(a, b int) int { return cmp.Compare(values[b].orZero(), values[a].orZero()) })
	if len(values) > MaxSlices {
		kept = kept[:MaxSlices-1]
	}
	rank := func(point int) int { return restingIndex(d.Labels, point, c.Resting.Labels) }
	slices.SortFunc(kept, func(a, b int) int { return rank(a) - rank(b) })
	var labels []string
	var parts []Value
	for _, point := range kept {
		labels, parts = append(labels, d.label(point)), append(parts, Value(max(values[point].orZero(), 0)))
	}
	var rest Value
	for point, value := range values {
		if !slices.Contains(kept, point) {
			rest += Value(max(value.orZero(), 0))
		}
	}
	if len(values) > MaxSlices {
		labels, parts = append(labels, otherLabel), append(parts, rest)
	}
	return &Data{Labels: labels, Series: []Series{{Name: d.Series[0].Name, Values: parts}}}
}

// shares returns each slice's part of the circle, and their total. A lone percentage, or a Max, leaves some of it empty.
func (c *canvas) shares(d *Data) (shares []float64, total float64) {
	for _, value := range d.Series[0].Values {
		total += float64(value)
	}
	whole := total
	if c.Max != nil {
		whole = max(whole, *c.Max)
	} else if c.Percent && d.Points() == 1 {
		whole = max(whole, 100)
	}
	for _, value := range d.Series[0].Values {
		shares = append(shares, float64(value)/cmp.Or(whole, 1))
	}
	return shares, total
}

// ring is a donut or a pie, between two tables.
type ring struct {
	*canvas
	data   [2]*Data
	slices []pair
	spans  []span
	centre vector.Point
	radius float64
	// swept is how far round it has come in.
	swept float64
}

func (c *canvas) ring(room vector.Rect, from, to *Data) {
	r := &ring{canvas: c, data: [2]*Data{c.slicesOf(from), c.slicesOf(to)}, swept: easeOut((easeInOut(c.Entered) + c.Entered) / 2)}
	r.slices = matchPoints(r.data[0], r.data[1])
	fromShares, fromTotal := c.shares(r.data[0])
	toShares, toTotal := c.shares(r.data[1])
	r.spans = c.spans(r.slices, [2][]float64{fromShares, toShares})
	keys := [2]key{r.planKey(room, r.data[0]), r.planKey(room, r.data[1])}
	r.centre, r.radius = c.mixPoint(keys[0].centre, keys[1].centre), c.mix(keys[0].radius, keys[1].radius)
	if r.radius <= 0 {
		return
	}
	filled := 0.0
	for _, s := range r.spans {
		filled += s.end - s.start
	}
	track := c.framing() * max(ramp(filled, 0.9999, 0.99), ramp(r.swept, 1, 0.8))
	c.fill(display.Outline{Path: r.wedge(span{end: 1}, 0)}, c.Ink.Faded(0.09*track))
	resting := c.slicesOf(c.Resting).Labels
	for i, slice := range r.slices {
		colour := c.colourOf(slice, [2][]string{r.data[0].Labels, r.data[1].Labels}, resting)
		if side := int(slice.present(1)); r.data[side].label(slice[side]) == otherLabel {
			colour = c.Ink.Faded(0.3)
		}
		shown := span{start: r.spans[i].start * r.swept, end: r.spans[i].end * r.swept}
		gap := 0.012 * r.radius * ramp(shown.end-shown.start, 1, 0.98)
		if len(r.slices) == 1 {
			gap = 0
		}
		c.fill(display.Outline{Path: r.wedge(shown, gap)}, colour)
		c.Tips = append(c.Tips, r.at(shown.end, r.radius))
		r.drawRow(keys, i, colour)
	}
	r.drawTotal(c.mix(fromTotal, toTotal), max(fromTotal, toTotal))
}

// at returns the point at some turns clockwise from the top.
func (r *ring) at(turns, radius float64) vector.Point {
	sin, cos := math.Sincos(2 * math.Pi * turns)
	return r.centre.Add(vector.Pt(sin, -cos).Times(radius))
}

// wedge is a slice whose straight sides are moved in by some pixels, so that the gaps between slices are even.
func (r *ring) wedge(s span, inset float64) *vector.Path {
	hole, sweep := 0.0, s.end-s.start
	if r.Kind == Donut {
		hole = holeShare
	}
	if inset = min(inset, sweep*r.radius); inset <= 0 {
		return vector.Sector(vector.Rect{Min: r.centre, Max: r.centre}.Outset(r.radius), 360*s.start, 360*sweep, hole)
	}
	var b vector.Builder
	arc := func(radius float64, clockwise bool) {
		trim := math.Asin(inset/radius) / (2 * math.Pi)
		from, to := s.start+trim, s.end-trim
		if clockwise {
			b.MoveTo(r.at(from, radius))
		} else {
			from, to = to, from
			b.LineTo(r.at(from, radius))
		}
		for _, turns := range []float64{s.middle(), to} {
			b.ArcTo(vector.Pt(radius, radius), 0, false, clockwise, r.at(turns, radius))
		}
	}
	arc(r.radius, true)
	// The sides of a thin slice, or of a pie's, meet before they reach the hole.
	arc(max(hole*r.radius, inset/math.Sin(math.Pi*min(sweep, 0.5))), false)
	b.Close()
	return b.Path()
}

// drawTotal writes it in a donut's hole. Percentages that make up the whole have none worth saying.
func (r *ring) drawTotal(total, largest float64) {
	d := r.data[1]
	if r.Kind != Donut || r.ValueLabels == NoValues || r.Percent && d.Points() > 1 {
		return
	}
	hole := holeShare * r.radius
	size := min(0.56*hole, 1.45*hole*r.FontSize/r.Measure(r.valueCaption(largest, r.FontSize)).X)
	name := cmp.Or(d.Series[0].Name, "Total")
	if d.Points() == 1 {
		name = cmp.Or(d.label(0), d.Series[0].Name)
	}
	nameSize := clamp(0.17*hole, smallSize*r.FontSize, 1.2*r.FontSize)
	caption := Caption{Text: name, Size: nameSize, Weight: regular, Width: 1.4 * hole, Lines: 1}
	at := r.centre
	if name != "" && caption.Size < 0.3*hole {
		at.Y -= 0.5 * caption.Size
		r.write(caption, at.Add(vector.Pt(0, LineHeight*size/2)), vector.Pt(0.5, 0), r.Ink.Faded(mutedInk*r.framing()))
	}
	r.write(r.valueCaption(total*r.swept, size), at, vector.Pt(0.5, 0.5), r.Ink.Faded(r.framing()))
}

func percentage(share float64) string {
	if share > 0 && share < 0.005 {
		return "<1%"
	}
	return fmt.Sprintf("%.0f%%", 100*share)
}
