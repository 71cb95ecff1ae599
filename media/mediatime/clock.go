package mediatime

import "math"

// Clock gives the times of a run of frames: the first is at At, and each is Step after the last. Step may be 0 or less.
type Clock struct {
	At   Ticks `json:"at,omitempty"`
	Step Ticks `json:"step,omitempty"`
}

// Time returns the time of a frame.
func (c Clock) Time(frame int) Ticks { return c.At + Ticks(frame)*c.Step }

// From returns the clock of the frames from one on.
func (c Clock) From(frame int) Clock { return Clock{At: c.Time(frame), Step: c.Step} }

// FramesUntil returns how many frames lie on the first one's side of an edge. A frame on the edge is after it.
func (c Clock) FramesUntil(edge Ticks) int {
	switch {
	case c.Step > 0 && edge > c.At:
		return int((edge - c.At + c.Step - 1) / c.Step)
	case c.Step < 0 && edge <= c.At:
		return int((c.At-edge)/-c.Step) + 1
	}
	return math.MaxInt
}
