package lottie

import (
	"encoding/json"
	"slices"

	"caskfilm/media/lottie"
	"caskfilm/media/vector"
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
func curveOf[T lottie.Value](s scope, p lottie.Animated[T], flatten func(*T) lottie.Vector) curve {
	p = slotted(s, p.Slot, p)
	if len(p.Keyframes) == 0 {
		p.Keyframes = []lottie.Keyframe[T]{{Start: p.Value}}
	}
	made := newCurve(p.Keyframes, flatten)
	for _, segment := range made {
		if !s.spend(50 + len(segment.start)) {
			return nil
		}
	}
	return s.expressed(made, p.Expression)
}

func (s scope) curve(p lottie.Property) curve {
	return curveOf(s, p, func(v *lottie.Vector) lottie.Vector { return *v })
}

// play puts a curve on the scope's clock.
func (s scope) play(c curve, fallback ...float64) signal[lottie.Vector] {
	if len(c) == 0 {
		return constant[lottie.Vector](fallback)
	}
	if !c.varies() {
		return constant(c[0].start)
	}
	var cues []cue
	for _, segment := range c {
		for _, t := range s.when(segment.from) {
			cues = append(cues, cue{time: t, easings: segment.easings})
		}
	}
	if s.clock.remap != nil && s.clock.remap.varies() {
		cues = append(cues, s.clock.cues()...)
	}
	return derive(func(t float64) lottie.Vector {
		if !s.spend(20 + len(c[0].start)) {
			return c[0].start
		}
		return c.at(s.clock.local(t))
	}, cues)
}

func (s scope) numbers(p lottie.Property, fallback ...float64) signal[lottie.Vector] {
	return s.play(s.curve(p), fallback...)
}

func (s scope) number(p lottie.Property, fallback float64) number {
	return s.axis(s.curve(p), 0, fallback)
}

// fraction reads a percentage.
func (s scope) fraction(p lottie.Property, fallback float64) number {
	return mapped(s.number(p, 100*fallback), func(percent float64) float64 { return percent / 100 })
}

func (s scope) axis(c curve, i int, fallback float64) number {
	if only := c.axis(i); only != nil {
		c, i = only, 0
	}
	return mapped(s.play(c, fallback), func(v lottie.Vector) float64 { return bounded(v.At(i)) })
}

// pair is a point or a size, whose axes have cues of their own.
type pair struct{ x, y number }

func both(value float64) pair { return pair{x: constant(value), y: constant(value)} }

func (p pair) at(t float64) vector.Point { return vector.Pt(p.x.at(t), p.y.at(t)) }

func (p pair) cues() []cue { return slices.Concat(p.x.cues, p.y.cues) }

func (p pair) varies() bool { return p.x.varies() || p.y.varies() }

func (p pair) plus(q pair) pair { return pair{x: sum(p.x, q.x), y: sum(p.y, q.y)} }

func (p pair) minus(q pair) pair { return pair{x: difference(p.x, q.x), y: difference(p.y, q.y)} }

func fixed(p vector.Point) pair { return pair{x: constant(p.X), y: constant(p.Y)} }

func (s scope) pair(p lottie.Property, fallback float64) pair {
	if p.X != nil {
		return pair{x: s.number(*p.X, fallback), y: s.number(*p.Y, fallback)}
	}
	c := s.curve(p)
	return pair{x: s.axis(c, 0, fallback), y: s.axis(c, 1, fallback)}
}

// scale reads two percentages.
func (s scope) scale(p lottie.Property) pair {
	percent, toFactor := s.pair(p, 100), func(percent float64) float64 { return percent / 100 }
	return pair{x: mapped(percent.x, toFactor), y: mapped(percent.y, toFactor)}
}
