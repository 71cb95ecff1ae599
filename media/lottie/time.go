package lottie

import "math"

// Rate is the frame rate without After Effects' rounding, as of 30000/1001 to 29.9700012.
func (a *Animation) Rate() float64 {
	whole := math.Round(a.FrameRate)
	for _, exact := range []float64{whole, whole * 1000 / 1001} {
		if math.Abs(a.FrameRate-exact) < 1e-3 {
			return exact
		}
	}
	return a.FrameRate
}

// Seconds is how long it plays.
func (a *Animation) Seconds() float64 { return (ExactFrame(a.Out) - ExactFrame(a.In)) / a.Rate() }

// ExactFrame undoes the like rounding of a time, which would make a layer or a hold a frame late.
func ExactFrame(frame float64) float64 {
	if whole := math.Round(frame); math.Abs(frame-whole) < 2e-3 {
		return whole
	}
	return frame
}
