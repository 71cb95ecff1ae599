package lottie

import (
	"regexp"
	"slices"
	"sync"

	"caskfilm/media/anim"
	"caskfilm/media/lottie"
)

// loopOut matches the one expression that is carried, since it only plays all of a property's keyframes again.
var loopOut = sync.OnceValue(func() *regexp.Regexp {
	const arguments = `(?:type\s*=\s*)?['"](cycle|pingpong|offset)['"]\s*(?:,\s*(?:numKeyframes\s*=\s*)?0\s*)?`
	return regexp.MustCompile(`^\s*(?:var \$bm_rt;)?\s*(?:\$bm_rt\s*=\s*)?loopOut\(\s*(?:` + arguments + `)?\)\s*;?\s*$`)
})

// expressed returns a curve with its loop written out, and lists any other expression.
func (s scope) expressed(c curve, expression string) curve {
	if expression == "" {
		return c
	}
	match := loopOut().FindStringSubmatch(expression)
	if match == nil {
		s.omit("expressions (the keyframes under them are kept)")
		return c
	}
	if len(c) < 2 || c.length() < leastStep {
		return c
	}
	end, lap := s.latest(), c
	for c[len(c)-1].from < end && s.count(len(lap)) {
		switch last := lap[len(lap)-1]; match[1] {
		case "pingpong":
			lap = lap.reversed()
		case "offset":
			lap = lap.raised(func(i int) float64 { return last.start.At(i) - lap[0].start.At(i) })
		}
		lap = lap.delayed(lap.length())
		c = append(c[:len(c)-1], lap...)
	}
	return c
}

func (c curve) delayed(by float64) curve {
	c = slices.Clone(c)
	for i := range c {
		c[i].from += by
		c[i].to += by
	}
	return c
}

func (c curve) raised(by func(dimension int) float64) curve {
	raise := func(v lottie.Vector) lottie.Vector {
		v = slices.Clone(v)
		for i := range v {
			v[i] += by(i)
		}
		return v
	}
	raised := slices.Clone(c)
	for i, s := range c {
		raised[i].start, raised[i].end = raise(s.start), raise(s.end)
		raised[i].route = s.route.Transformed(translation(by(0), by(1)))
	}
	return raised
}

// reversed plays backwards in the same time.
func (c curve) reversed() (back curve) {
	first, last := c[0], c[len(c)-1]
	for _, s := range slices.Backward(c[:len(c)-1]) {
		turned := segment{span: span{from: first.from + last.from - s.to, to: first.from + last.from - s.from}, start: s.end, end: s.start}
		for _, easing := range s.easings {
			if h, isBezier := easing.Handles(); isBezier {
				easing = anim.Bezier(1-h[2], 1-h[3], 1-h[0], 1-h[1])
			}
			turned.easings = append(turned.easings, easing)
		}
		if s.route != nil {
			turned.route = s.route.Reversed()
		}
		back = append(back, turned)
	}
	return append(back, segment{span: last.span, start: first.start, end: first.start, easings: holding})
}
