package kernel

import "math"

// Integrate adds whole rows of deltas, which it clears, to a row of totals. After each it writes the totals, held from 0 to [One].
// The totals wrap around, and are left as they were.
func Integrate(out, deltas, totals []int16) {
	width := len(totals)
	out = out[:len(out)/width*width]
	deltas = deltas[:len(out)]
	n := simdLength(width)
	if n > 0 && len(out) > 0 {
		integrate(out, deltas, totals[:n], width)
	}
	for x := n; x < width; x++ {
		total := totals[x]
		for i := x; i < len(out); i += width {
			total += deltas[i]
			out[i], deltas[i] = min(max(total, 0), One), 0
		}
	}
}

// Hypot takes the length of each pair of samples, which are from -[One] to One.
func Hypot(out, a, b []int16) {
	a, b = a[:len(out)], b[:len(out)]
	n := simdLength(len(out))
	if n > 0 {
		hypot(out[:n], a, b)
	}
	for i := n; i < len(out); i++ {
		// One square root in floating point comes out the same everywhere.
		squared := float32(int32(a[i])*int32(a[i]) + int32(b[i])*int32(b[i]))
		out[i] = int16(float32(math.Sqrt(float64(squared))))
	}
}
