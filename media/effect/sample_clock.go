package effect

import (
	"caskfilm/media/dsp"
	"caskfilm/media/mediatime"
)

// SampleClock gives the time of a stream's samples: the first is at At, and each second of them is PerSecond later.
type SampleClock struct {
	At, PerSecond mediatime.Ticks
	// Warp spaces the samples unevenly, as it would frames. PerSecond then gives only their direction.
	Warp *mediatime.Warp `json:",omitempty"`
}

// From returns the clock of the samples from one on.
func (c SampleClock) From(n int64) SampleClock {
	if c.Warp == nil {
		return SampleClock{At: c.Time(n), PerSecond: c.PerSecond}
	}
	later := c.warped().From(int(n))
	return SampleClock{At: later.At, PerSecond: c.PerSecond, Warp: later.Warp}
}

// Time returns the time of a sample.
func (c SampleClock) Time(n int64) mediatime.Ticks {
	if c.Warp != nil {
		return c.warped().Time(int(n))
	}
	return c.At + mediatime.Ticks(n/dsp.SampleRate)*c.PerSecond + mediatime.Ticks(n%dsp.SampleRate)*c.PerSecond/dsp.SampleRate
}

// sample is the inverse of Time. Under a warp it looks no further than a second before the stream.
func (c SampleClock) sample(time mediatime.Ticks) int64 {
	if c.Warp == nil {
		return int64((time - c.At).Over(c.PerSecond) * dsp.SampleRate)
	}
	early := c.warped().From(-dsp.SampleRate)
	if (time <= early.At) == (c.PerSecond > 0) {
		return -dsp.SampleRate
	}
	return int64(early.FramesUntil(time)) - dsp.SampleRate
}

func (c SampleClock) warped() mediatime.Clock {
	return mediatime.Clock{At: c.At, Step: c.PerSecond, Warp: c.Warp}
}
