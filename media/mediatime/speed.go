package mediatime

import "math"

// Speed is how much source time passes in some timeline time, in lowest terms. The zero value is normal speed.
type Speed struct {
	Source   Ticks `json:"source"`
	Timeline Ticks `json:"timeline"`
}

// SpeedNear returns the speed nearest a factor at which a frame takes a whole number of ticks.
// Every frame's source time is then exact, wherever a clip is split.
func SpeedNear(factor float64, frame Ticks) Speed {
	step := Ticks(math.Round(factor * float64(frame)))
	if step == frame {
		return Speed{}
	}
	common := CommonStep(step, frame)
	return Speed{Source: step / common, Timeline: frame / common}
}

// Normal reports whether source and timeline run at the same speed.
func (s Speed) Normal() bool { return s == Speed{} }

// Factor is the speed as a number, for showing it and for sound.
func (s Speed) Factor() float64 {
	if s.Normal() {
		return 1
	}
	return float64(s.Source) / float64(s.Timeline)
}

// ToSource returns the source time that passes in some timeline time.
func (s Speed) ToSource(t Ticks) Ticks {
	if s.Normal() {
		return t
	}
	return t.Scaled(s.Source, s.Timeline)
}

// ToTimeline returns the timeline time in which some source time passes.
func (s Speed) ToTimeline(t Ticks) Ticks {
	return Speed{Source: s.Timeline, Timeline: s.Source}.ToSource(t)
}
