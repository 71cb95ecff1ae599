package tracking

import (
	"caskfilm/media/mediatime"
	"caskfilm/media/raster"
)

// Cover is a thing to be hidden throughout a span of source time. Between its samples it moves in straight lines.
type Cover struct {
	Span    mediatime.Range
	Samples Track
}

// Covers returns one for each time that the thing is in the picture, within the span that it was followed through.
// The picture has a shape, in pixels.
func (t Track) Covers(span mediatime.Range, shape raster.Point) (covers []Cover) {
	// A thing is smeared along its way for as long as the shutter is open, which is at most about half a frame.
	const smear = 0.25
	for n, sample := range t {
		if !sample.HasBox() {
			continue
		}
		if n == 0 {
			covers = append(covers, Cover{Span: span})
		} else if !t[n-1].HasBox() {
			covers = append(covers, Cover{Span: mediatime.Range{Start: sample.Time, End: span.End}})
		}
		cover := &covers[len(covers)-1]
		if n+1 < len(t) && !t[n+1].HasBox() {
			cover.Span.End = t[n+1].Time
		}
		sample.Doubt += smear * t.strideAt(n, shape)
		cover.Samples = append(cover.Samples, sample)
	}
	return covers
}

// Unsure lists the stretches in which the cover's place rests on a guess.
func (c Cover) Unsure() (stretches []Stretch) {
	for n, sample := range c.Samples {
		if sample.State == Lost {
			span := mediatime.Range{Start: c.Samples[max(n-1, 0)].Time, End: c.Samples[min(n+1, len(c.Samples)-1)].Time}
			stretches = append(stretches, Stretch{Span: span, State: Lost})
		}
	}
	return stretches
}

// strideAt returns how far a sample's box is from the farther of its neighbours', in fractions of the picture's shorter side.
func (t Track) strideAt(n int, shape raster.Point) (stride float64) {
	for _, other := range t[max(n-1, 0):min(n+2, len(t))] {
		if other.HasBox() {
			stride = max(stride, distance(other.Box, t[n].Box, shape))
		}
	}
	return stride
}

func distance(a, b raster.Rect, shape raster.Point) float64 {
	return a.Centre().Sub(b.Centre()).Mul(shape).Length() / shape.MinSide()
}

// sizeOf is a box's mean side, in fractions of the picture's shorter one.
func sizeOf(box raster.Rect, shape raster.Point) float64 {
	return sideOf(raster.Rect{Max: shape}.SubRect(box)) / shape.MinSide()
}

// within returns the samples in a span. Where there are more beyond an end of it, one is made at that end.
func (t Track) within(span mediatime.Range) (kept Track) {
	for n, sample := range t {
		switch {
		case span.Contains(sample.Time):
			kept = append(kept, sample)
		case sample.Time < span.Start && (n+1 == len(t) || t[n+1].Time > span.Start):
			kept = append(kept, sample.towards(t[min(n+1, len(t)-1)], span.Start))
		case sample.Time >= span.End && (len(kept) == 0 || kept[len(kept)-1].Time < span.End-1):
			kept = append(kept, sample.towards(t[max(n-1, 0)], span.End-1))
		}
	}
	return kept
}

// towards returns the sample at a time on the way to another, in the greater of their doubts.
func (s Sample) towards(other Sample, at mediatime.Ticks) Sample {
	if other.Time != s.Time {
		s.Box = between(s.Box, other.Box, (at - s.Time).Over(other.Time-s.Time))
	}
	s.Time, s.Doubt = at, max(s.Doubt, other.Doubt)
	return s
}

func between(a, b raster.Rect, part float64) raster.Rect {
	mix := func(a, b raster.Point) raster.Point { return a.Add(b.Sub(a).Times(part)) }
	return raster.Rect{Min: mix(a.Min, b.Min), Max: mix(a.Max, b.Max)}
}
