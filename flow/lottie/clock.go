package lottie

import (
	"math"
	"slices"

	"caskfilm/flow/lottie/fit"
	"caskfilm/flow/lottie/signal"
	"caskfilm/media/lottie"
)

// clock gives a composition's own frame at each of the file's: offset + speed × that, or else what remap says.
type clock struct {
	speed, offset float64
	remap         *remap
}

// remap is time that does not pass evenly.
type remap struct {
	signal.Number
	// readings are at the file's frames and on both sides of each cue, so time is taken to run one way between two.
	readings []reading
}

type reading struct{ time, local float64 }

func (c clock) local(t float64) float64 {
	if c.remap != nil {
		return c.remap.At(t)
	}
	return c.offset + c.speed*t
}

// cues are those that all that moves by the clock has besides its own.
func (c clock) cues() []signal.Cue {
	if c.remap == nil {
		return nil
	}
	return c.remap.Cues
}

// stretched returns the clock of a precomposition that starts at some frame of this one.
func (s scope) stretched(start, stretch float64) clock {
	c := s.clock
	if c.remap == nil {
		return clock{speed: c.speed / stretch, offset: (c.offset - start) / stretch}
	}
	return s.remapped(signal.Map(c.remap.Number, func(local float64) float64 { return (local - start) / stretch }))
}

func (s scope) remapped(local signal.Number) clock {
	instants := []float64{s.shown.From, s.shown.To}
	for t := math.Ceil(s.shown.From); t < s.shown.To; t++ {
		instants = append(instants, t)
	}
	for _, cue := range local.Cues {
		if cue.Time > s.shown.From && cue.Time < s.shown.To {
			instants = append(instants, cue.Time-fit.JustBefore, cue.Time)
		}
	}
	slices.Sort(instants)
	made := &remap{Number: local}
	for _, t := range slices.Compact(instants) {
		made.readings = append(made.readings, reading{time: t, local: local.At(t)})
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
		reached := signal.CompareTimes(after.local, local) >= 0
		if reached == (signal.CompareTimes(before.local, local) >= 0) {
			continue
		}
		for after.time-before.time > 1e-9 {
			if middle := (before.time + after.time) / 2; (signal.CompareTimes(c.local(middle), local) >= 0) == reached {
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
	last := max(s.clock.local(s.shown.From), s.clock.local(s.shown.To))
	if s.clock.remap != nil && s.spend(len(s.clock.remap.readings)) {
		for _, reading := range s.clock.remap.readings {
			last = max(last, reading.local)
		}
	}
	return last
}

// during returns when the clock is between two of its frames. If that is several times, gate is 0 between them, and otherwise it is 1.
func (s scope) during(in, out float64) (hull signal.Span, gate signal.Number) {
	in, out = lottie.ExactFrame(in), lottie.ExactFrame(out)
	edges := slices.Concat(s.when(in), s.when(out), []float64{s.shown.From, s.shown.To})
	slices.Sort(edges)
	var spans []signal.Span
	var cues []signal.Cue
	for i := range edges[1:] {
		part := signal.Span{From: edges[i], To: edges[i+1]}.Within(s.shown)
		local := s.clock.local(part.Middle())
		if !part.Empty() && signal.CompareTimes(local, in) >= 0 && signal.CompareTimes(local, out) < 0 {
			spans, hull = append(spans, part), hull.Hull(part)
			cues = append(cues, signal.Cue{Time: part.From}, signal.Cue{Time: part.To})
		}
	}
	if len(spans) < 2 {
		return hull, signal.Constant(1.0)
	}
	return hull, signal.Derive(func(t float64) float64 {
		i, _ := slices.BinarySearchFunc(spans, t, func(part signal.Span, t float64) int {
			return signal.CompareTimes(part.To, t+fit.JustBefore/2)
		})
		if i < len(spans) && signal.CompareTimes(t, spans[i].From) < 0 {
			return 0
		}
		return 1
	}, cues)
}
