package chart

import (
	"slices"

	"caskfilm/media/display"
)

// pair has the index of a point or of a series in each of two tables.
type pair [2]int

// absent is the index in a table that lacks it.
const absent = -1

// match pairs the items of two tables by their names, or by their places if they have no name in common.
// The result is in the second's order, with each item that leaves just after the one that it followed.
func match(from, to []string) (pairs []pair) {
	waiting := map[string][]int{}
	for i, name := range from {
		waiting[name] = append(waiting[name], i)
	}
	byName := slices.ContainsFunc(to, func(name string) bool { return waiting[name] != nil })
	stays := make([]bool, len(from))
	kept := make([]pair, len(to))
	for j, name := range to {
		i := absent
		if queue := waiting[name]; len(queue) > 0 {
			i, waiting[name] = queue[0], queue[1:]
		} else if !byName && j < len(from) {
			i = j
		}
		if kept[j] = (pair{i, j}); i != absent {
			stays[i] = true
		}
	}
	leaveFrom := func(i int) {
		for ; i < len(from) && !stays[i]; i++ {
			pairs = append(pairs, pair{i, absent})
		}
	}
	leaveFrom(0)
	for _, p := range kept {
		if pairs = append(pairs, p); p[0] != absent {
			leaveFrom(p[0] + 1)
		}
	}
	return pairs
}

func matchPoints(from, to *Data) []pair {
	labels := func(d *Data) []string {
		return append(slices.Clip(d.Labels), make([]string, d.Points()-len(d.Labels))...)
	}
	return match(labels(from), labels(to))
}

// keepOrder reports whether the items that stay are in the same order in both tables.
func keepOrder(pairs []pair) bool {
	old := slices.DeleteFunc(slices.Clone(pairs), func(p pair) bool { return p[0] == absent })
	return slices.IsSortedFunc(old, func(a, b pair) int { return a[0] - b[0] })
}

// present is 1 for what a table has, and 0 for what it lacks.
func (p pair) present(side int) float64 {
	if p[side] == absent {
		return 0
	}
	return 1
}

// presence is how far an item is there.
func (c *canvas) presence(p pair) float64 { return c.mix(p.present(0), p.present(1)) }

// value is blank for what a table lacks.
func (d *Data) value(series, point int) Value {
	if series == absent || point == absent {
		return blank
	}
	return d.Series[series].Values[point]
}

// span is a stretch of an axis, in fractions of it.
type span struct{ start, end float64 }

func (s span) middle() float64 { return (s.start + s.end) / 2 }

// spans shares out an axis by the sizes of each table's items. One that a table lacks has no length there, and lies between its neighbours.
func (c *canvas) spans(pairs []pair, sizes [2][]float64) []span {
	spans := make([]span, len(pairs))
	for side, weight := range [2]float64{1 - c.progress, c.progress} {
		edges := make([]float64, len(sizes[side])+1)
		for i, size := range sizes[side] {
			edges[i+1] = edges[i] + size
		}
		var own span
		for i, p := range pairs {
			own.start = own.end
			if at := p[side]; at != absent {
				own = span{start: edges[at], end: edges[at+1]}
			}
			spans[i].start += weight * own.start
			spans[i].end += weight * own.end
		}
	}
	return spans
}

func equalShares(count int) []float64 { return slices.Repeat([]float64{1 / float64(count)}, count) }

// crossFade calls a function for each table's version of something, with its opacity. Versions that differ never show together.
func (c *canvas) crossFade(same bool, draw func(side int, opacity float64)) {
	switch {
	case same:
		draw(1, 1)
	case c.progress < 0.5:
		draw(0, ramp(c.progress, 0.5, 0))
	default:
		draw(1, ramp(c.progress, 0.5, 1))
	}
}

// colourOf keeps an item's colour wherever it moves, if it has a name among the resting ones.
func (c *canvas) colourOf(p pair, names [2][]string, resting []string) display.Colour {
	var colours []display.Colour
	for side, index := range p {
		if index != absent {
			colours = append(colours, c.colour(restingIndex(names[side], index, resting)))
		}
	}
	if first, last := colours[0], colours[len(colours)-1]; first != last {
		return first.Mix(last, c.progress)
	}
	return colours[0]
}

// restingIndex puts new names after the resting ones, unless all are new.
func restingIndex(names []string, index int, resting []string) int {
	if len(names) == 0 || index < len(resting) && resting[index] == names[index] {
		return index
	}
	if known := slices.Index(resting, names[index]); known >= 0 {
		return known
	}
	isResting := func(name string) bool { return slices.Contains(resting, name) }
	if !slices.ContainsFunc(names, isResting) {
		return index
	}
	return len(resting) + len(slices.DeleteFunc(slices.Clone(names[:index]), isResting))
}
