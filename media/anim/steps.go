package anim

import "math"

// steps is a staircase, as CSS has. It may jump as it starts, as it ends, at both or at neither.
type steps struct {
	count          float64
	atStart, atEnd bool
}

func (c call) steps() steps {
	return steps{
		count:   c.numbers[0],
		atStart: c.word == "start" || c.word == "both",
		atEnd:   c.word == "" || c.word == "both",
	}
}

func (s steps) at(t float64) float64 {
	// A frame that falls on a step must not land a rounding error short of it.
	taken, jumps := min(math.Floor(t*s.count+1e-9), s.count-1), s.count-1
	if s.atStart {
		taken++
		jumps++
	}
	if s.atEnd {
		jumps++
	}
	return taken / jumps
}
