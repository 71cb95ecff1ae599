package lottie

import (
	"math"
	"slices"

	"caskfilm/media/lottie"
)

// span is some of the file's frames, from one up to but not including another.
type span struct{ from, to float64 }

func (s span) empty() bool { return !(s.to-s.from > leastStep) }

func (s span) middle() float64 { return (s.from + s.to) / 2 }

func (s span) within(other span) span {
	return span{from: max(s.from, other.from), to: min(s.to, other.to)}
}

// hull ignores a span that is empty.
func (s span) hull(other span) span {
	switch {
	case s.empty():
		return other
	case other.empty():
		return s
	}
	return span{from: min(s.from, other.from), to: max(s.to, other.to)}
}

// clock gives a composition's own frame at each of the file's: offset + speed × that, or else what remap says.
type clock struct {
	speed, offset float64
	remap         *remap
}

// remap is time that does not pass evenly.
type remap struct {
	number
	// readings are at the file's frames and on both sides of each cue, so time is taken to run one way between two.
	readings []reading
}

type reading struct{ time, local float64 }

func (c clock) local(t float64) float64 {
	if c.remap != nil {
		return c.remap.at(t)
	}
	return c.offset + c.speed*t
}

// cues are those that all that moves by the clock has besides its own.
func (c clock) cues() []cue {
	if c.remap == nil {
		return nil
	}
	return c.remap.cues
}

// stretched returns the clock of a precomposition that starts at some frame of this one.
func (s scope) stretched(start, stretch float64) clock {
	c := s.clock
	if c.remap == nil {
		return clock{speed: c.speed / stretch, offset: (c.offset - start) / stretch}
	}
	return s.remapped(mapped(c.remap.number, func(local float64) float64 { return (local - start) / stretch }))
}

func (s scope) remapped(local number) clock {
	instants := []float64{s.shown.from, s.shown.to}
	for t := math.Ceil(s.shown.from); t < s.shown.to; t++ {
		instants = append(instants, t)
	}
	for _, cue := range local.cues {
		if cue.time > s.shown.from && cue.time < s.shown.to {
			instants = append(instants, cue.time-justBefore, cue.time)
		}
	}
	slices.Sort(instants)
	made := &remap{number: local}
	for _, t := range slices.Compact(instants) {
		made.readings = append(made.readings, reading{time: t, local: local.at(t)})
	}
	return clock{remap: made}
}

// when returns the frames of the file at which the clock reaches or passes one of its own.
func (s scope) when(local float64) (instants []float64) {
	c := s.clock
	if c.remap == nil {
		return []float64{lottie.ExactFrame((local - c.offset) / c.speed)}
	}
	readings := c.remap.readings
	for i := 1; i < len(readings) && s.spend(1); i++ {
		before, after := readings[i-1], readings[i]
		reached := compareTimes(after.local, local) >= 0
		if reached == (compareTimes(before.local, local) >= 0) {
			continue
		}
		for after.time-before.time > 1e-9 {
			if middle := (before.time + after.time) / 2; (compareTimes(c.local(middle), local) >= 0) == reached {
				after.time = middle
			} else {
				before.time = middle
			}
		}
		instants = append(instants, after.time)
	}
	return instants
}

// latest returns the last of its own frames that the clock shows.
func (s scope) latest() float64 {
	last := max(s.clock.local(s.shown.from), s.clock.local(s.shown.to))
	if s.clock.remap != nil && s.spend(len(s.clock.remap.readings)) {
		for _, reading := range s.clock.remap.readings {
			last = max(last, reading.local)
		}
	}
	return last
}

// during returns when the clock is between two of its frames. If that is several times, gate is 0 between them, and otherwise it is 1.
func (s scope) during(in, out float64) (hull span, gate number) {
	in, out = lottie.ExactFrame(in), lottie.ExactFrame(out)
	edges := slices.Concat(s.when(in), s.when(out), []float64{s.shown.from, s.shown.to})
	slices.Sort(edges)
	var spans []span
	var cues []cue
	for i := range edges[1:] {
		part := span{from: edges[i], to: edges[i+1]}.within(s.shown)
		if local := s.clock.local(part.middle()); !part.empty() && compareTimes(local, in) >= 0 && compareTimes(local, out) < 0 {
			spans, hull = append(spans, part), hull.hull(part)
			cues = append(cues, cue{time: part.from}, cue{time: part.to})
		}
	}
	if len(spans) < 2 {
		return hull, constant(1.0)
	}
	return hull, derive(func(t float64) float64 {
		i, _ := slices.BinarySearchFunc(spans, t, func(part span, t float64) int { return compareTimes(part.to, t+justBefore/2) })
		if i < len(spans) && compareTimes(t, spans[i].from) < 0 {
			return 0
		}
		return 1
	}, cues)
}
