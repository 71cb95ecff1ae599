package dsp

// ParabolicPeak returns how far from the middle of three evenly spaced values the top of a parabola through them lies.
func ParabolicPeak(before, at, after float64) float64 {
	if curve := before - 2*at + after; curve < 0 {
		return min(max((before-after)/(2*curve), -0.5), 0.5)
	}
	return 0
}
