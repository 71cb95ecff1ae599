package checks

import (
	"slices"
	"sort"

	"caskfilm/flow/model"
	"caskfilm/media/mediatime"
)

const (
	// sampleStep is how often the film is looked at while anything in it moves.
	sampleStep = mediatime.Second / 10
	// sightingBudget is about how many times a check looks at any node. Where the film is too crowded for that, the steps are longer.
	sightingBudget = 1_000_000
)

// sample is a stretch of the film, which its first frame stands for.
type sample struct {
	mediatime.Range
	// still is set if nothing changes in it.
	still bool
}

// samples divides the film wherever a node comes or goes or its animation starts or stops, and into steps while anything moves.
func (c *checker) samples() (samples []sample) {
	edges, moving := c.changes()
	crowd := c.crowd()
	for at := c.film.Start; at < c.film.End; {
		for edges[0] <= at {
			edges = edges[1:]
		}
		for len(moving) > 0 && moving[0].End <= at {
			moving = moving[1:]
		}
		shortest := mediatime.Ticks(float64(c.film.Length()) * float64(crowd(at)) / sightingBudget)
		next := sample{Range: mediatime.Range{Start: at, End: edges[0]}, still: len(moving) == 0 || moving[0].Start > at}
		if !next.still {
			next.End = min(next.End, at+max(c.rate.Snap(sampleStep), c.rate.Frame()))
		}
		if end := c.frameFrom(at + shortest); end > next.End {
			next.End, next.still = end, false
			c.slack = max(c.slack, next.Length()-sampleStep)
		}
		samples = append(samples, next)
		at = next.End
	}
	return samples
}

// changes lists in order the frames that must be looked at, ending with the film's end, and the spans in which something moves.
func (c *checker) changes() (edges []mediatime.Ticks, moving []mediatime.Range) {
	add := func(span, within mediatime.Range) {
		span = mediatime.Range{Start: c.frameFrom(span.Start), End: c.frameFrom(span.End)}.Intersect(within)
		if span.Start <= span.End {
			// The middle catches what only streaks across the screen.
			edges = append(edges, span.Start, c.frameFrom((span.Start+span.End)/2), span.End)
		}
		if !span.Empty() {
			moving = append(moving, span)
		}
	}
	for _, span := range c.scene.Locate(model.Camera, 0).Animation().Spans() {
		add(span, c.film)
	}
	for _, s := range c.subjects {
		if s.span.Empty() {
			continue
		}
		edges = append(edges, s.span.Start, s.span.End)
		for _, span := range s.first.Animation().Spans() {
			add(span, s.span)
		}
		add(c.playing(s.first), s.span)
	}
	return slices.Compact(slices.Sorted(slices.Values(append(edges, c.film.End)))), mediatime.Union(moving)
}

// crowd returns a function that counts the nodes that may show at a time.
func (c *checker) crowd() func(mediatime.Ticks) int {
	var starts, ends []mediatime.Ticks
	for _, s := range c.subjects {
		if !s.span.Empty() {
			starts, ends = append(starts, s.span.Start), append(ends, s.span.End)
		}
	}
	slices.Sort(starts)
	slices.Sort(ends)
	passed := func(times []mediatime.Ticks, t mediatime.Ticks) int {
		return sort.Search(len(times), func(i int) bool { return times[i] > t })
	}
	return func(t mediatime.Ticks) int { return passed(starts, t) - passed(ends, t) }
}
