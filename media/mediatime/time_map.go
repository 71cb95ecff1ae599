package mediatime

import "slices"

// TimeMap says how much source has passed by each time since a start. Its speed multiplies its curve. The zero value is normal speed.
type TimeMap struct {
	Speed Speed      `json:"speed,omitzero"`
	Curve SpeedCurve `json:"curve,omitempty"`
}

// Curved reports whether the speed varies.
func (m TimeMap) Curved() bool { return len(m.Curve) > 0 }

// Normal reports whether source and timeline run at the same speed throughout.
func (m TimeMap) Normal() bool { return m.Speed.Normal() && !m.Curved() }

// Equal reports whether two maps are the same.
func (m TimeMap) Equal(other TimeMap) bool {
	return m.Speed == other.Speed && slices.Equal(m.Curve, other.Curve)
}

// ToSource returns the source that has passed by a time. Before the start, that is negative.
func (m TimeMap) ToSource(t Ticks) Ticks { return m.sinceFirstKey(t) - m.sinceFirstKey(0) }

// ToTimeline is the inverse of ToSource.
func (m TimeMap) ToTimeline(source Ticks) Ticks {
	return m.Curve.inverse(m.Speed.ToTimeline(source + m.sinceFirstKey(0)))
}

func (m TimeMap) sinceFirstKey(t Ticks) Ticks { return m.Speed.ToSource(m.Curve.integral(t)) }
