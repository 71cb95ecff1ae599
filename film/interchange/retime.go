package interchange

import (
	"cmp"
	"math"
	"slices"
	"sort"

	"caskfilm/media/mediatime"
	"caskfilm/timeline"
)

// paced makes a clip go from one source time at its start to another at its end.
func paced(clip timeline.Placed, from, to ticks) timeline.Placed {
	clip.In, clip.Pace, clip.Held = min(from, to), timeline.Pace{Reverse: to < from}, nil
	if played := (to - from).Abs(); played == 0 {
		clip.Held = &from
	} else if played != clip.Length && clip.Length > 0 {
		clip.Speed = mediatime.Speed{Source: played, Timeline: clip.Length}
	}
	return clip
}

// covered is how much source passes in a length at a speed that a file gives as a decimal.
func (r *reading) covered(length ticks, factor float64) ticks {
	return r.bounded(ticks(math.Round(min(math.Abs(factor*float64(length)), float64(mediatime.Forever)))))
}

// curve maps a retimed clip's own time to its source's. It runs straight between its points, and on beyond them.
type curve []point

type point struct{ at, source ticks }

func curveThrough(points []point) curve {
	slices.SortStableFunc(points, func(a, b point) int { return cmp.Compare(a.at, b.at) })
	return slices.CompactFunc(points, func(a, b point) bool { return a.at == b.at })
}

// withoutRests drops a hold at either end that is shorter than a frame, since it is no change of speed.
func (c curve) withoutRests(frame ticks) curve {
	rests := func(i int) bool { return len(c) > 2 && c[i].source == c[i+1].source && c[i+1].at-c[i].at < frame }
	if rests(0) {
		c = c[1:]
	}
	if rests(len(c) - 2) {
		c = c[:len(c)-1]
	}
	return c
}

// at needs two points.
func (c curve) at(t ticks) ticks {
	i := sort.Search(len(c)-2, func(i int) bool { return c[i+1].at > t })
	from, to := c[i], c[i+1]
	by := (t - from.at).Scaled((to.source - from.source).Abs(), to.at-from.at)
	if to.source < from.source {
		by = -by
	}
	return from.source + by
}

// follow gives a clip the even speed that meets a curve at both of its ends.
func (r *reading) follow(c curve, clip timeline.Placed, own ticks, name string) timeline.Placed {
	const unseen = 50 * mediatime.Millisecond
	ends := curve{{own, r.bounded(c.at(own))}, {own + clip.Length, r.bounded(c.at(own + clip.Length))}}
	r.spend(len(c))
	r.lost.addIf(slices.ContainsFunc(c, func(p point) bool {
		return own < p.at && p.at < ends[1].at && (ends.at(p.at)-p.source).Abs() > unseen
	}), lostRamps, name)
	return paced(clip, ends[0].source, ends[1].source)
}

// retimed reports whether the item plays other than forwards at its own speed.
func (i Item) retimed() bool { return i.Held != nil || i.Reverse || !i.Speed.Normal() }

// factor is the speed: negative in reverse, and zero for a freeze.
func (i Item) factor() float64 {
	if i.Held != nil {
		return 0
	} else if i.Reverse {
		return -i.Speed.Factor()
	}
	return i.Speed.Factor()
}

// sourceAt is SourceTime for an item that may be frozen.
func (i Item) sourceAt(t ticks) ticks { return i.Shows(t, 0) }

// whole is where on the timeline the item would lie if it played all of its source.
func (i Item) whole() span {
	if i.Held != nil {
		return i.Reach()
	}
	return i.SpanOf(span{End: i.sourceLength()})
}

// through returns an item of a container as the container plays it, if it does.
//
//	inside     [ A    ][ B    ]
//	container       [      ]
//	result          [A][ B ]
func (i Item) through(container timeline.Placed) (Item, bool) {
	i.Disabled, i.Gain = i.Disabled || container.Disabled, i.Gain+container.Gain
	if container.Held != nil {
		shown, held := i.Span().Contains(*container.Held), i.sourceAt(*container.Held)
		i.Start, i.Length, i.Transition, i.entry = container.Start, container.Length, nil, timeline.Sides{}
		i.Placed = paced(i.Placed, held, held)
		return i, shown
	}
	seen := i.Span().Intersect(container.Window())
	if seen.Empty() {
		return i, false
	}
	i = i.part(seen)
	from, to, place := i.sourceAt(i.Start), i.sourceAt(i.End()), container.SpanOf(seen)
	if container.Reverse {
		from, to = to, from
	}
	if container.Pace != (timeline.Pace{}) {
		i.Transition, i.entry = nil, timeline.Sides{}
	}
	i.Start, i.Length = place.Start, place.Length()
	i.Placed = paced(i.Placed, from, to)
	return i, true
}

// Shifted moves a clip's source times.
func Shifted(clip timeline.Placed, by ticks) timeline.Placed {
	if clip.In += by; clip.Held != nil {
		clip.Held = new(*clip.Held + by)
	}
	return clip
}
