package lottie

import (
	"encoding/json"

	"caskfilm/flow/lottie/geometry"
	"caskfilm/flow/lottie/keyframes"
	"caskfilm/flow/lottie/signal"
	"caskfilm/media/lottie"
)

// slotted returns what a slot puts in place of something, if the file has that slot.
func slotted[T any](s scope, name string, own T) T {
	slot, found := s.file.Slots[name]
	if name == "" || !found || !s.spend(len(slot.Value)) {
		return own
	}
	var given T
	if err := json.Unmarshal(slot.Value, &given); err != nil {
		s.omit("the slot %.60q, which is of another type", name)
		return own
	}
	return given
}

// curveOf returns nil for a property that the file leaves out.
func curveOf[T lottie.Value](s scope, p lottie.Animated[T], flatten func(*T) lottie.Vector) keyframes.Curve {
	p = slotted(s, p.Slot, p)
	if len(p.Keyframes) == 0 {
		p.Keyframes = []lottie.Keyframe[T]{{Start: p.Value}}
	}
	made := keyframes.NewCurve(p.Keyframes, flatten)
	for _, segment := range made {
		if !s.spend(50 + len(segment.Start)) {
			return nil
		}
	}
	return s.expressed(made, p.Expression)
}

func (s scope) curve(p lottie.Property) keyframes.Curve {
	return curveOf(s, p, func(v *lottie.Vector) lottie.Vector { return *v })
}

// play puts a curve on the scope's clock.
func (s scope) play(c keyframes.Curve, fallback ...float64) signal.Signal[lottie.Vector] {
	if len(c) == 0 {
		return signal.Constant[lottie.Vector](fallback)
	}
	if !c.Varies() {
		return signal.Constant(c[0].Start)
	}
	var cues []signal.Cue
	for _, segment := range c {
		for _, t := range s.when(segment.From) {
			cues = append(cues, signal.Cue{Time: t, Easings: segment.Easings})
		}
	}
	if s.clock.remap != nil && s.clock.remap.Varies() {
		cues = append(cues, s.clock.cues()...)
	}
	return signal.Derive(func(t float64) lottie.Vector {
		if !s.spend(20 + len(c[0].Start)) {
			return c[0].Start
		}
		return c.At(s.clock.local(t))
	}, cues)
}

func (s scope) number(p lottie.Property, fallback float64) signal.Number {
	return s.axis(s.curve(p), 0, fallback)
}

// fraction reads a percentage.
func (s scope) fraction(p lottie.Property, fallback float64) signal.Number {
	return signal.Map(s.number(p, 100*fallback), func(percent float64) float64 { return percent / 100 })
}

func (s scope) axis(c keyframes.Curve, i int, fallback float64) signal.Number {
	if only := c.Axis(i); only != nil {
		c, i = only, 0
	}
	return signal.Map(s.play(c, fallback), func(v lottie.Vector) float64 { return geometry.Bounded(v.At(i)) })
}

func (s scope) pair(p lottie.Property, fallback float64) signal.Pair {
	if p.X != nil {
		return signal.Pair{X: s.number(*p.X, fallback), Y: s.number(*p.Y, fallback)}
	}
	c := s.curve(p)
	return signal.Pair{X: s.axis(c, 0, fallback), Y: s.axis(c, 1, fallback)}
}

// scale reads two percentages.
func (s scope) scale(p lottie.Property) signal.Pair {
	percent, toFactor := s.pair(p, 100), func(percent float64) float64 { return percent / 100 }
	return signal.Pair{X: signal.Map(percent.X, toFactor), Y: signal.Map(percent.Y, toFactor)}
}
