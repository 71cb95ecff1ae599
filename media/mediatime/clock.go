package mediatime

import (
	"cmp"
	"math"
	"sort"
)

// Clock gives the times of a run of frames: the first is at At, and each is Step after the last. Step may be 0 or less.
type Clock struct {
	At   Ticks `json:"at,omitempty"`
	Step Ticks `json:"step,omitempty"`
	// Warp spaces the frames unevenly. Step then gives only their direction.
	Warp *Warp `json:"warp,omitempty"`
}

// Warp puts frames as far apart as a time map puts those of another clock.
type Warp struct {
	Of  Clock   `json:"of"`
	Map TimeMap `json:"map"`
}

// Time returns the time of a frame.
func (c Clock) Time(frame int) Ticks {
	w := c.Warp
	if w == nil {
		return c.At + Ticks(frame)*c.Step
	}
	passed := w.Map.sinceFirstKey(w.Of.Time(frame)) - w.Map.sinceFirstKey(w.Of.At)
	return c.At + passed*c.direction()*w.Of.direction()
}

func (c Clock) direction() Ticks { return Ticks(cmp.Compare(c.Step, 0)) }

// From returns the clock of the frames from one on.
func (c Clock) From(frame int) Clock {
	c.At = c.Time(frame)
	if c.Warp != nil {
		c.Warp = &Warp{Of: c.Warp.Of.From(frame), Map: c.Warp.Map}
	}
	return c
}

// Shifted returns the clock with every time later by the same amount.
func (c Clock) Shifted(by Ticks) Clock {
	c.At += by
	return c
}

// Until returns the clock of how long there is left until a time.
func (c Clock) Until(end Ticks) Clock {
	c.At, c.Step = end-c.At, -c.Step
	return c
}

// Mapped returns the clock of the source that has passed by each of the times.
func (c Clock) Mapped(m TimeMap) Clock {
	mapped := Clock{At: m.ToSource(c.At), Step: m.Speed.ToSource(c.Step)}
	switch {
	case mapped.Step == 0:
	case m.Curved():
		// Counting from the first key gives both halves of a split the same warp.
		first := m.Curve[0].Time
		mapped.Warp = &Warp{Of: c.Shifted(-first), Map: TimeMap{Speed: m.Speed, Curve: m.Curve.From(first)}}
	case m.Normal():
		mapped.Warp = c.Warp
	case c.Warp != nil:
		mapped.Warp = &Warp{Of: c, Map: m}
	}
	return mapped
}

// Straightened returns an even clock in place of a warped one whose speed is steady for now, and for how many frames its answer holds.
func (c Clock) Straightened() (_ Clock, frames int) {
	w := c.Warp
	if w == nil || w.Of.Warp != nil || !w.Map.Speed.Normal() {
		return c, math.MaxInt
	}
	span, speed := w.Map.Curve.segmentAt(w.Of.At)
	frames = min(w.Of.FramesUntil(span.Start), w.Of.FramesUntil(span.End))
	step := float64(speed * float64(w.Of.Step.Abs()))
	if speed == 0 || math.Abs(step-math.Round(step)) > 1e-6 {
		return c, frames
	}
	return Clock{At: c.At, Step: nearestTick(step) * c.direction()}, frames
}

// Count returns how many steps the first frame is from the clock's zero. A frame keeps its count wherever its run starts.
func (c Clock) Count() int {
	if c.Warp != nil {
		return c.Warp.Of.Count()
	}
	return int(c.At / c.Step)
}

// FramesUntil returns how many frames lie on the first one's side of an edge. A frame on the edge is after it.
func (c Clock) FramesUntil(edge Ticks) int {
	switch {
	case c.Step == 0 || (c.Step > 0) != (edge > c.At):
		return math.MaxInt
	case c.Warp != nil:
		return c.searchFramesUntil(edge)
	case c.Step > 0:
		return int((edge - c.At + c.Step - 1) / c.Step)
	}
	return int((c.At-edge)/-c.Step) + 1
}

func (c Clock) searchFramesUntil(edge Ticks) int {
	const never = 1 << 32 // more than a day of samples
	past := func(frame int) bool { return (c.Time(frame) >= edge) == (c.Step > 0) }
	for bound := 1; bound <= never && edge.Abs() < Forever/2; bound *= 2 {
		if past(bound) {
			return sort.Search(bound, past)
		}
	}
	return math.MaxInt
}
