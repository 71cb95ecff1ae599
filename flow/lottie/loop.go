package lottie

import (
	"regexp"
	"sync"

	"caskfilm/flow/lottie/keyframes"
	"caskfilm/flow/lottie/signal"
)

// loopOut matches the one expression that is carried, since it only plays all of a property's keyframes again.
var loopOut = sync.OnceValue(func() *regexp.Regexp {
	const arguments = `(?:type\s*=\s*)?['"](cycle|pingpong|offset)['"]\s*(?:,\s*(?:numKeyframes\s*=\s*)?0\s*)?`
	return regexp.MustCompile(`^\s*(?:var \$bm_rt;)?\s*(?:\$bm_rt\s*=\s*)?loopOut\(\s*(?:` + arguments + `)?\)\s*;?\s*$`)
})

// expressed returns a curve with its loop written out, and lists any other expression.
func (s scope) expressed(c keyframes.Curve, expression string) keyframes.Curve {
	if expression == "" {
		return c
	}
	match := loopOut().FindStringSubmatch(expression)
	if match == nil {
		s.omit("expressions (the keyframes under them are kept)")
		return c
	}
	if len(c) < 2 || c.Length() < signal.LeastStep {
		return c
	}
	end, lap := s.latest(), c
	for c[len(c)-1].From < end && s.count(len(lap)) {
		switch last := lap[len(lap)-1]; match[1] {
		case "pingpong":
			lap = lap.Reversed()
		case "offset":
			lap = lap.Raised(func(i int) float64 { return last.Start.At(i) - lap[0].Start.At(i) })
		}
		lap = lap.Delayed(lap.Length())
		c = append(c[:len(c)-1], lap...)
	}
	return c
}
