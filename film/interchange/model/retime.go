package model

import (
	"cmp"
	"math"
	"slices"
	"sort"

	"caskfilm/media/mediatime"
	"caskfilm/timeline"
)

// Crop returns the items that a container plays, as it plays them.
func Crop(items []Item, window timeline.Placed) (kept []Item) {
	for _, item := range items {
		if item, shown := item.ThroughContainer(window); shown {
			kept = append(kept, item)
		}
	}
	return kept
}

// Retime makes a clip go from one source time at its start to another at its end.
func Retime(clip timeline.Placed, from, to ticks) timeline.Placed {
	clip.In = min(from, to)
	clip.Retime = timeline.Retime{Reverse: to < from}
	clip.FreezeAt = nil
	if played := (to - from).Abs(); played == 0 {
		clip.FreezeAt = &from
	} else if played != clip.Length && clip.Length > 0 {
		clip.Speed = mediatime.Speed{Source: played, Timeline: clip.Length}
	}
	return clip
}

// ScaledLength is how much source passes in a length at a speed that a file gives as a decimal.
func (r *Reader) ScaledLength(length ticks, factor float64) ticks {
	return r.Bounded(ticks(math.Round(min(math.Abs(factor*float64(length)), float64(mediatime.Forever)))))
}

// TimeMap maps a retimed clip's own time to its source's. It runs straight between its points, and on beyond them.
type TimeMap []TimePoint

// TimePoint pairs a time in a clip with one in its source.
type TimePoint struct{ At, Source ticks }

// NewTimeMap sorts points, and keeps the first at each time.
func NewTimeMap(points []TimePoint) TimeMap {
	slices.SortStableFunc(points, func(a, b TimePoint) int { return cmp.Compare(a.At, b.At) })
	return slices.CompactFunc(points, func(a, b TimePoint) bool { return a.At == b.At })
}

// TrimHolds drops a hold at either end that is shorter than a frame, since it is no change of speed.
func (m TimeMap) TrimHolds(frame ticks) TimeMap {
	isHold := func(i int) bool { return len(m) > 2 && m[i].Source == m[i+1].Source && m[i+1].At-m[i].At < frame }
	if isHold(0) {
		m = m[1:]
	}
	if isHold(len(m) - 2) {
		m = m[:len(m)-1]
	}
	return m
}

// SourceAt interpolates the source time. The map must have two points.
func (m TimeMap) SourceAt(t ticks) ticks {
	i := sort.Search(len(m)-2, func(i int) bool { return m[i+1].At > t })
	from, to := m[i], m[i+1]
	by := (t - from.At).Scaled((to.Source - from.Source).Abs(), to.At-from.At)
	if to.Source < from.Source {
		by = -by
	}
	return from.Source + by
}

// FollowTimeMap gives a clip the even speed that meets a time map at both of its ends.
func (r *Reader) FollowTimeMap(m TimeMap, clip timeline.Placed, own ticks, name string) timeline.Placed {
	const unseen = 50 * mediatime.Millisecond
	ends := TimeMap{{own, r.Bounded(m.SourceAt(own))}, {own + clip.Length, r.Bounded(m.SourceAt(own + clip.Length))}}
	r.CountItems(len(m))
	r.Lost.AddIf(slices.ContainsFunc(m, func(p TimePoint) bool {
		return own < p.At && p.At < ends[1].At && (ends.SourceAt(p.At)-p.Source).Abs() > unseen
	}), lostRamps, name)
	return Retime(clip, ends[0].Source, ends[1].Source)
}

// Retimed reports whether the item plays other than forwards at its own speed.
func (i Item) Retimed() bool { return i.FreezeAt != nil || !i.AsShot() }

// SpeedFactor is the speed: negative in reverse, and zero for a freeze.
func (i Item) SpeedFactor() float64 {
	if i.FreezeAt != nil {
		return 0
	}
	if i.Reverse {
		return -i.Speed.Factor()
	}
	return i.Speed.Factor()
}

// SourceAt is the source time that plays at a time on the timeline. The item may be frozen.
func (i Item) SourceAt(t ticks) ticks { return i.SourceFrameAt(t, 0) }

// FullSpan is where on the timeline the item would lie if it played all of its source.
func (i Item) FullSpan() span {
	if i.FreezeAt != nil {
		return i.SpanWithHandles()
	}
	return i.SpanOf(span{End: i.NeededLength()})
}

// ThroughContainer returns an item of a container as the container plays it, if it does.
//
//	inside     [ A    ][ B    ]
//	container       [      ]
//	result          [A][ B ]
func (i Item) ThroughContainer(container timeline.Placed) (Item, bool) {
	i.Disabled, i.Gain = i.Disabled || container.Disabled, i.Gain+container.Gain
	if container.FreezeAt != nil {
		shown, held := i.Span().Contains(*container.FreezeAt), i.SourceAt(*container.FreezeAt)
		i.Start, i.Length, i.Transition, i.Incoming = container.Start, container.Length, nil, timeline.Sides{}
		i.Placed = Retime(i.Placed, held, held)
		return i, shown
	}
	seen := i.Span().Intersect(container.SourceRange())
	if seen.Empty() {
		return i, false
	}
	i = i.Slice(seen)
	from := i.SourceAt(i.Start)
	to := i.SourceAt(i.End())
	place := container.SpanOf(seen)
	if container.Reverse {
		from, to = to, from
	}
	if !container.AsShot() {
		i.Transition, i.Incoming = nil, timeline.Sides{}
	}
	i.Start, i.Length = place.Start, place.Length()
	i.Placed = Retime(i.Placed, from, to)
	return i, true
}

// ShiftSource moves a clip's source times.
func ShiftSource(clip timeline.Placed, by ticks) timeline.Placed {
	clip.In += by
	if clip.FreezeAt != nil {
		clip.FreezeAt = new(*clip.FreezeAt + by)
	}
	return clip
}
