package anim

import "math"

// bezier is a cubic curve from (0, 0) to (1, 1), as CSS has: its two handles, as x1, y1, x2, y2.
type bezier [4]float64

// Bezier returns the easing with two handles. Their times are held between 0 and 1.
func Bezier(x1, y1, x2, y2 float64) Easing {
	x1, x2 = min(max(x1, 0), 1), min(max(x2, 0), 1)
	if x1 == y1 && x2 == y2 {
		return Linear
	}
	return format(bezierCall, x1, y1, x2, y2)
}

// Handles returns the x1, y1, x2 and y2 of an easing that was given as a cubic Bézier.
func (e Easing) Handles() (handles [4]float64, ok bool) {
	c := e.call()
	return c.numbers, c.name == bezierCall
}

func (c call) bezier() bezier { return c.numbers }

// at solves for the curve's parameter by Newton's method, and bisects wherever a step would leave the bracket.
func (b bezier) at(x float64) float64 {
	const tolerance, maxRounds = 1e-12, 60
	low, high, s := 0.0, 1.0, x
	for range maxRounds {
		value, slope := bezierAxis(b[0], b[2], s)
		if math.Abs(value-x) < tolerance {
			break
		}
		if value < x {
			low = s
		} else {
			high = s
		}
		s -= (value - x) / slope
		if !(s > low && s < high) {
			s = (low + high) / 2
		}
	}
	y, _ := bezierAxis(b[1], b[3], s)
	return y
}

func bezierAxis(first, second, s float64) (value, slope float64) {
	a, b, c := 1+3*(first-second), 3*second-6*first, 3*first
	return ((a*s+b)*s + c) * s, (3*a*s+2*b)*s + c
}
