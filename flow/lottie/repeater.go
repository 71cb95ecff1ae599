package lottie

import (
	"math"

	"caskfilm/flow/lottie/signal"
	"caskfilm/media/lottie"
)

// repeat adds to a group as many copies of some shapes as a repeater ever has.
func (s scope) repeat(g *shapeGroup, repeater *lottie.Repeater, shapes lottie.Shapes) {
	given := s.curve(repeater.Copies)
	most := 0.0
	for _, segment := range given {
		most = max(most, math.Ceil(segment.Start.At(0)), math.Ceil(segment.End.At(0)))
	}
	if most > MaxCopies {
		s.refuse("a repeater in the layer %.60q makes %v copies; the limit is %d", s.layer, most, MaxCopies)
	}
	if s.nesting++; s.nesting > MaxNesting {
		s.refuse("the layer %.60q has too many repeaters within one another; the limit is %d", s.layer, MaxNesting)
	}
	if s.err != nil {
		return
	}
	copies, offset := signal.Map(s.axis(given, 0, 0), math.Ceil), s.number(repeater.Offset, 0)
	step := s.transforms(repeater.Transform.Transform, false)[0]
	first, last := s.fraction(repeater.Transform.StartOpacity, 1), s.fraction(repeater.Transform.EndOpacity, 1)
	// As in lottie-web, opacity goes by a copy's place from the front, and the first copy is in front unless the stacking is Below.
	for i := 0.0; i < most && s.count(1); i++ {
		one := newShapeGroup(repeater.Name, g)
		index := signal.Constant(i)
		if repeater.Stacking == lottie.Below {
			index = signal.Map(copies, func(copies float64) float64 { return copies - 1 - i })
		}
		one.exists = signal.Map(copies, func(copies float64) float64 { return signal.Clamp(copies-i, 0, 1) })
		one.opacity = signal.Derive(func(t float64) float64 {
			return signal.Lerp(first.At(t), last.At(t), i/max(copies.At(t)-1, 1))
		}, first.Cues, last.Cues, copies.Cues)
		s.gather(one, shapes)
		one.places = step.Repeated(signal.Sum(index, offset))
		g.hold(one)
	}
	// lottie-web leaves the original outlines for the styles that follow. Without an offset the first copy covers them.
	if !signal.Is(offset, 0) {
		original := newShapeGroup(repeater.Name, g)
		s.gather(original, shapes)
		g.outlines = append(g.outlines, original.outlines...)
	}
}
