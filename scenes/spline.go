package scenes

import (
	"caskfilm/media/anim"
	"caskfilm/media/mediatime"
)

// controlPoint is a value at a time, and the easing on from it.
type controlPoint struct {
	anim.Timing
	value Vec
}

// spline is control points in order of time. It curves through those that it passes at speed, with no jolt,
// and runs straight between those where it stops. Before the first and after the last, the value stays.
type spline []controlPoint

func (p spline) at(time mediatime.Ticks) Vec {
	segment, between := anim.Segment(p, time)
	if !between {
		return p[segment].value
	}
	return p.evaluate(segment, anim.Progress(p, segment, time))
}

// evaluate is a cubic Hermite curve, written as the straight line and a bend away from it.
func (p spline) evaluate(segment int, t float64) Vec {
	chord, seconds := p[segment+1].value.Sub(p[segment].value), p.seconds(segment)
	leaving, through := p.velocity(segment)
	arriving, onwards := p.velocity(segment + 1)
	starts, ends := easingSlopes(p[segment].Easing)
	var early, late Vec
	if through {
		early = leaving.Mul(seconds / starts).Sub(chord)
	}
	if onwards {
		late = chord.Sub(arriving.Mul(seconds / ends))
	}
	if starts == ends && !through { // a free end bends as the other does, which keeps an arc round
		early = late
	} else if starts == ends && !onwards {
		late = early
	}
	return p[segment].value.Add(chord.Mul(t)).Add(early.Mul(1 - t).Add(late.Mul(t)).Mul(t * (1 - t)))
}

func (p spline) seconds(segment int) float64 {
	return (p[segment+1].Time - p[segment].Time).Over(mediatime.Second)
}

// velocity is that at a control point, if the path passes it without stopping.
func (p spline) velocity(i int) (velocity Vec, passes bool) {
	if i == 0 || i == len(p)-1 {
		return Vec{}, false
	}
	_, arrives := easingSlopes(p[i-1].Easing)
	leaves, _ := easingSlopes(p[i].Easing)
	before, after := p.seconds(i-1), p.seconds(i)
	in, out := p[i].value.Sub(p[i-1].value).Mul(1/before), p[i+1].value.Sub(p[i].value).Mul(1/after)
	if doublesBack := in.Dot(out) <= -0.5*in.Len()*out.Len(); doublesBack || arrives == 0 || leaves == 0 {
		return Vec{}, false
	}
	velocity = in.Mul(after).Add(out.Mul(before)).Mul(1 / (before + after))
	overshoots := velocity.Len() / (2 * min(in.Len(), out.Len()))
	return velocity.Mul(1 / max(overshoots, 1)), true
}

// easingSlopes returns how fast an easing starts and ends, where steady is 1.
func easingSlopes(easing anim.Easing) (starts, ends float64) {
	switch easing {
	case "", anim.Linear:
		return 1, 1
	case anim.EaseIn:
		return 0, 3
	case anim.EaseOut:
		return 3, 0
	}
	return 0, 0
}

// isStep reports whether an easing jumps to the next key rather than interpolating.
func isStep(easing anim.Easing) bool { return easing == anim.Hold || easing == anim.Jump }
