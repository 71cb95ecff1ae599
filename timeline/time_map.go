package timeline

import (
	"caskfilm/internal/fault"
	"caskfilm/media/mediatime"
)

// This file is the one way between a clip's time on the timeline, in its source, and on its modifiers' clock.

// The slowest and the fastest that a clip plays.
const MinSpeed, MaxSpeed = 0.1, 16

// MaxSpeedKeys is the most that a curve has.
const MaxSpeedKeys = 100

// Retime is the speed and direction in which a clip plays its source.
type Retime struct {
	Speed mediatime.Speed `json:"speed,omitzero"`
	// Curve multiplies the speed. Its times count from the edge that plays the in point, which in reverse is the clip's end.
	Curve   mediatime.SpeedCurve `json:"speed_keys,omitempty"`
	Reverse bool                 `json:"reverse,omitempty"`
	// Varispeed lets the pitch follow the speed, as a tape's does.
	Varispeed bool `json:"varispeed,omitempty"`
}

// TimeMap says how much source has passed at each distance from the edge that plays the in point.
func (r Retime) TimeMap() mediatime.TimeMap { return mediatime.TimeMap{Speed: r.Speed, Curve: r.Curve} }

// AsShot reports whether the source plays forwards at its own speed.
func (r Retime) AsShot() bool { return r.TimeMap().Normal() && !r.Reverse }

// CheckCurve refuses keys that make no curve.
func CheckCurve(curve mediatime.SpeedCurve) error {
	if len(curve) > MaxSpeedKeys {
		return fault.New(fault.OutOfRange, "there are %d speed keys; the limit is %d", len(curve), MaxSpeedKeys)
	}
	for i, key := range curve {
		switch {
		case key.Speed < MinSpeed || key.Speed > MaxSpeed:
			return fault.New(fault.OutOfRange, "each speed key needs a speed from %v to %v; clip_freeze stops the picture", MinSpeed, MaxSpeed)
		case i > 0 && key.Time <= curve[i-1].Time:
			return fault.Invalid("speed keys go in order of time, with no two at the same time; the easing hold changes speed at once")
		}
	}
	return nil
}

// SourceRange is the part of the source that the clip plays.
func (c Clip) SourceRange() mediatime.Range {
	return mediatime.Span(c.In, c.TimeMap().ToSource(c.Length))
}

// sinceIn returns how far a time lies from the edge that plays the in point, towards the other.
func (p Placed) sinceIn(at mediatime.Ticks) mediatime.Ticks {
	if p.Reverse {
		return p.End() - at
	}
	return at - p.Start
}

// SourceTime returns the time in the media that is passing at a time on the timeline.
func (p Placed) SourceTime(at mediatime.Ticks) mediatime.Ticks {
	return p.In + p.TimeMap().ToSource(p.sinceIn(at))
}

// TimeOf is the inverse of SourceTime.
func (p Placed) TimeOf(source mediatime.Ticks) mediatime.Ticks {
	distance := p.TimeMap().ToTimeline(source - p.In)
	if p.Reverse {
		return p.End() - distance
	}
	return p.Start + distance
}

// SourceOf returns the source that plays in a range of the timeline.
func (p Placed) SourceOf(span mediatime.Range) mediatime.Range {
	return mediatime.Between(p.SourceTime(span.Start), p.SourceTime(span.End))
}

// SpanOf is the inverse of SourceOf.
func (p Placed) SpanOf(source mediatime.Range) mediatime.Range {
	return mediatime.Between(p.TimeOf(source.Start), p.TimeOf(source.End))
}

// SourceFrameAt returns the source time of the frame that starts at a time. A reversed clip shows the same frames as it would forwards.
func (p Placed) SourceFrameAt(at, frame mediatime.Ticks) mediatime.Ticks {
	switch {
	case p.FreezeAt != nil:
		return *p.FreezeAt
	case p.Reverse:
		return p.SourceTime(at + frame)
	}
	return p.SourceTime(at)
}

// SourceClock is SourceTime for each time of a clock.
func (p Placed) SourceClock(clock mediatime.Clock) mediatime.Clock {
	sinceIn := clock.Shifted(-p.Start)
	if p.Reverse {
		sinceIn = clock.Until(p.End())
	}
	return sinceIn.Mapped(p.TimeMap()).Shifted(p.In)
}

// PlayedBy returns how much source the clip has played by a time, in whichever direction.
func (p Placed) PlayedBy(at mediatime.Ticks) mediatime.Ticks {
	if p.Reverse {
		return p.SourceRange().End - p.SourceTime(at)
	}
	return p.SourceTime(at) - p.In
}

// timeHavingPlayed is the inverse of PlayedBy.
func (p Placed) timeHavingPlayed(source mediatime.Ticks) mediatime.Ticks {
	if p.Reverse {
		return p.TimeOf(p.SourceRange().End - source)
	}
	return p.TimeOf(p.In + source)
}

// KeyTime returns what the modifiers' clock says at a time on the timeline.
func (p Placed) KeyTime(at mediatime.Ticks) mediatime.Ticks { return p.KeyOffset + p.PlayedBy(at) }

// TimeOfKey is the inverse of KeyTime.
func (p Placed) TimeOfKey(key mediatime.Ticks) mediatime.Ticks {
	return p.timeHavingPlayed(key - p.KeyOffset)
}

// KeyClock is KeyTime for each time of a clock.
func (p Placed) KeyClock(clock mediatime.Clock) mediatime.Clock {
	if p.Reverse {
		return p.SourceClock(clock).Until(p.SourceRange().End + p.KeyOffset)
	}
	return p.SourceClock(clock).Shifted(p.KeyOffset - p.In)
}

// PlayedCurve returns the curve with its times counted from the clip's start, in whichever direction it plays.
func (c Clip) PlayedCurve() mediatime.SpeedCurve {
	if c.Reverse {
		return c.Curve.BackFrom(c.Length)
	}
	return c.Curve
}
