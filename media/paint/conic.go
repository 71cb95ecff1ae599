package paint

import (
	"math"

	"caskfilm/media/vector"
)

// conicField works out the angles of some pixels. Along a row they only ever turn one way, so where they turn little, they are a line.
func conicField(out []int16, m vector.Affine) field {
	const run, little = 16, one / 128
	least, most := one, 0
	for y := range len(out) / tileWidth {
		start, step := m.Apply(vector.Pt(0, float64(y))), vector.Pt(m.XX, m.YX)
		angleAt := func(x int) int { return int(turnsAround(start.Add(step.Times(float64(x))))*one + 0.5) }
		from := angleAt(0)
		for left := 0; left < tileWidth; left += run {
			samples, to := (*[run]int16)(out[y*tileWidth+left:]), angleAt(left+run)
			if max(to-from, from-to) < little {
				least, most = min(least, from, to), max(most, from, to)
				for x, total := 0, from*run+run/2; x < run; x, total = x+1, total+to-from {
					samples[x] = int16(uint(total) / run)
				}
			} else {
				least, most = 0, one
				for x := range samples {
					samples[x] = int16(angleAt(left + x))
				}
			}
			from = to
		}
	}
	return field{samples: out, unit: 1.0 / one, least: float64(least) / one, most: float64(most) / one}
}

// turnsAround returns a point's angle from the x axis, from 0 to 1. It is right to a sample, and much quicker than [math.Atan2].
func turnsAround(p vector.Point) float64 {
	x, y := math.Abs(p.X), math.Abs(p.Y)
	// This is the tangent of the angle from the diagonal, whose arctangent is formula 4.4.47 of Abramowitz and Stegun.
	t := (y - x) / (y + x + 1e-300)
	s := t * t
	turns := 0.125 + t*(0.9998660+s*(-0.3302995+s*(0.1801410+s*(-0.0851330+s*0.0208351))))*(1/(2*math.Pi))
	if p.X < 0 {
		turns = 0.5 - turns
	}
	if p.Y < 0 {
		turns = 1 - turns
	}
	return turns
}
