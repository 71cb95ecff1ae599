package lottie

import (
	"math"

	"caskfilm/media/lottie"
)

// repeat adds to a group as many copies of some shapes as a repeater ever has.
func (s scope) repeat(g *shapeGroup, repeater *lottie.Repeater, shapes lottie.Shapes) {
	given := s.curve(repeater.Copies)
	most := 0.0
	for _, segment := range given {
		most = max(most, math.Ceil(segment.start.At(0)), math.Ceil(segment.end.At(0)))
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
	copies, offset := mapped(s.axis(given, 0, 0), math.Ceil), s.number(repeater.Offset, 0)
	step := s.transforms(repeater.Transform.Transform, false)[0]
	first, last := s.fraction(repeater.Transform.StartOpacity, 1), s.fraction(repeater.Transform.EndOpacity, 1)
	// As in lottie-web, opacity goes by a copy's place from the front, and the first copy is in front unless the stacking is Below.
	for i := 0.0; i < most && s.count(1); i++ {
		one := newShapeGroup(repeater.Name, g)
		index := constant(i)
		if repeater.Stacking == lottie.Below {
			index = mapped(copies, func(copies float64) float64 { return copies - 1 - i })
		}
		one.exists = mapped(copies, func(copies float64) float64 { return clamp(copies-i, 0, 1) })
		one.opacity = derive(func(t float64) float64 {
			return lerp(first.at(t), last.at(t), i/max(copies.at(t)-1, 1))
		}, first.cues, last.cues, copies.cues)
		s.gather(one, shapes)
		one.places = step.repeated(sum(index, offset))
		g.hold(one)
	}
	// lottie-web leaves the original outlines for the styles that follow. Without an offset the first copy covers them.
	if !is(offset, 0) {
		original := newShapeGroup(repeater.Name, g)
		s.gather(original, shapes)
		g.outlines = append(g.outlines, original.outlines...)
	}
}

// repeated returns a repeater's transform done some times over. It turns before it scales, which needs two nodes if the axes differ.
func (p transform) repeated(count number) []transform {
	power := func(scale number) number {
		return derive(func(t float64) float64 {
			whole, part := math.Modf(count.at(t))
			factor := math.Pow(scale.at(t), math.Abs(whole)) * lerp(1, scale.at(t), math.Abs(part))
			if count.at(t) < 0 {
				factor = 1 / factor
			}
			return clamp(factor, -1000, 1000)
		}, scale.cues, count.cues)
	}
	all := identity
	all.anchor = p.anchor
	all.position = p.anchor.plus(pair{x: product(p.position.x, count), y: product(p.position.y, count)})
	if !is(p.scale.x, 1) || !is(p.scale.y, 1) {
		all.scale = pair{x: power(p.scale.x), y: power(p.scale.y)}
	}
	if is(p.rotation, 0) {
		return []transform{all}
	}
	if !p.scale.varies() && p.scale.x.at(0) == p.scale.y.at(0) {
		all.rotation = product(p.rotation, count)
		return []transform{all}
	}
	turn := identity
	turn.anchor, turn.position, turn.rotation = p.anchor, p.anchor, product(p.rotation, count)
	return []transform{turn, all}
}
