package chart

import (
	"caskfilm/media/display"
	"caskfilm/media/vector"
)

// key is where a ring goes, and the table beside or under it that names its slices.
type key struct {
	centre vector.Point
	radius float64
	// origin is at the left of the first row, half way down it. A row is pitch high, and 0 if there is no table.
	origin vector.Point
	pitch  float64
	name   Caption
	// valueEnd and shareEnd are where those columns end, from the origin, or 0 if they are left out.
	valueEnd, shareEnd float64
}

func (r *ring) planKey(room vector.Rect, d *Data) key {
	k, size := key{centre: room.Centre(), radius: room.Size().MinSide() / 2}, room.Size()
	if !r.Legend || d.Points() == 1 && r.Kind == Donut {
		return k
	}
	beside, rows := size.X > 1.15*size.Y, float64(d.Points())
	space := vector.Pt(size.X, 0.45*size.Y)
	if beside {
		k.radius = min(k.radius, 0.23*size.X)
		space = vector.Pt(size.X-2.3*k.radius, size.Y)
	}
	k.pitch = min(2.2*r.FontSize, space.Y/rows)
	width := r.planColumns(&k, d, min(1.1*r.FontSize, k.pitch/1.3), space.X)
	height := rows * k.pitch
	if beside {
		k.centre.X -= (0.3*k.radius + width) / 2
		k.origin = k.centre.Add(vector.Pt(1.3*k.radius, (k.pitch-height)/2))
		return k
	}
	k.radius = min(k.radius, (size.Y-height-r.FontSize)/2)
	k.centre.Y -= (r.FontSize + height) / 2
	k.origin = k.centre.Add(vector.Pt(-width/2, k.radius+r.FontSize+k.pitch/2))
	return k
}

// planColumns gives the names what room the numbers leave, and returns the width of them all.
func (r *ring) planColumns(k *key, d *Data, em, room float64) (width float64) {
	var values, shares float64
	if r.ValueLabels != NoValues {
		values = (1.2 + r.widestValue(d)) * em
		if !r.Percent && room-values > 10*em {
			shares = 3 * em
		}
	}
	lines := int(clamp(k.pitch/(1.25*em), 1, 2))
	k.name = Caption{Size: em, Weight: regular, Width: max(room-swatchWidth*em-values-shares, em), Lines: lines}
	for point := range d.Points() {
		width = max(width, r.Measure(k.nameOf(d, point)).X)
	}
	width += swatchWidth*em + values
	if values > 0 {
		k.valueEnd = width
	}
	if shares > 0 {
		k.shareEnd = width + shares
	}
	return width + shares
}

func (k key) nameOf(d *Data, point int) Caption {
	name := k.name
	if point != absent {
		name.Text = d.label(point)
	}
	return name
}

// drawRow moves a slice's row from its place in one table to that in the other.
func (r *ring) drawRow(keys [2]key, index int, colour display.Colour) {
	slice := r.slices[index]
	var places [2]vector.Point
	var values [2]float64
	has := func(side int) bool { return slice[side] != absent && keys[side].pitch > 0 }
	if !has(0) && !has(1) {
		return
	}
	for side := range keys {
		values[side] = r.data[side].value(0, slice[side]).orZero()
		own := side
		if !has(side) {
			own = 1 - side
		}
		keys[side], places[side] = keys[own], keys[own].origin.Add(vector.Pt(0, float64(slice[own])*keys[own].pitch))
	}
	start := 0.1 + 0.45*float64(index)/float64(len(r.slices))
	opacity := ramp(r.Entered, start, start+0.3)
	if !has(0) {
		opacity *= ramp(r.progress, 0.75, 1)
	} else if !has(1) {
		opacity *= ramp(r.progress, 0.25, 0)
	}
	at, em := r.mixPoint(places[0], places[1]), r.mix(keys[0].name.Size, keys[1].name.Size)
	r.dot(at.Add(vector.Pt(swatchRadius*em, 0)), swatchRadius*em, colour.Faded(opacity))
	names := [2]Caption{keys[0].nameOf(r.data[0], slice[0]), keys[1].nameOf(r.data[1], slice[1])}
	r.crossFade(names[0].Text == names[1].Text, func(side int, shown float64) {
		names[side].Size = em
		r.write(names[side], at.Add(vector.Pt(swatchWidth*em, 0)), vector.Pt(0, 0.5), r.Ink.Faded(0.86*shown*opacity))
	})
	column := func(caption Caption, from, to float64, ink display.Colour) {
		if from > 0 && to > 0 {
			r.write(caption, at.Add(vector.Pt(r.mix(from, to), 0)), vector.Pt(1, 0.5), ink.Faded(opacity))
		}
	}
	column(r.valueCaption(r.mix(values[0], values[1]), em), keys[0].valueEnd, keys[1].valueEnd, r.Ink)
	share := Caption{Text: percentage(r.spans[index].end - r.spans[index].start), Size: em, Weight: regular, Figures: true}
	column(share, keys[0].shareEnd, keys[1].shareEnd, r.Ink.Faded(mutedInk))
}
