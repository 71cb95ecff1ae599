package dsp

import "math"

// Biquad is a second-order filter. The designs are those of Robert Bristow-Johnson's Audio EQ Cookbook.
type Biquad struct{ b0, b1, b2, a1, a2 float64 }

// ButterworthQ is the Q with no bump at the corner.
const ButterworthQ = math.Sqrt2 / 2

func normalised(b0, b1, b2, a0, a1, a2 float64) Biquad {
	return Biquad{b0 / a0, b1 / a0, b2 / a0, a1 / a0, a2 / a0}
}

func cosAlpha(hertz, q float64) (cos, alpha float64) {
	sin, cos := math.Sincos(2 * math.Pi * hertz / SampleRate)
	return cos, sin / (2 * q)
}

// HighPass falls by 12 dB an octave under a frequency.
func HighPass(hertz, q float64) Biquad {
	cos, alpha := cosAlpha(hertz, q)
	return normalised((1+cos)/2, -1-cos, (1+cos)/2, 1+alpha, -2*cos, 1-alpha)
}

// Peaking raises or lowers a band.
func Peaking(hertz, q, decibels float64) Biquad {
	cos, alpha := cosAlpha(hertz, q)
	a := Amplitude(decibels / 2)
	return normalised(1+alpha*a, -2*cos, 1-alpha*a, 1+alpha/a, -2*cos, 1-alpha/a)
}

// LowShelf raises or lowers everything under a frequency.
func LowShelf(hertz, decibels float64) Biquad { return shelf(hertz, decibels, 1) }

// HighShelf raises or lowers everything over a frequency.
func HighShelf(hertz, decibels float64) Biquad { return shelf(hertz, decibels, -1) }

// shelf makes both, which mirror each other about a quarter of the sample rate.
func shelf(hertz, decibels, side float64) Biquad {
	cos, alpha := cosAlpha(hertz, ButterworthQ)
	a := Amplitude(decibels / 2)
	cos, slope := side*cos, 2*math.Sqrt(a)*alpha
	over, under := a+1-(a-1)*cos, a+1+(a-1)*cos
	return normalised(a*(over+slope), side*2*a*(a-1-(a+1)*cos), a*(over-slope), under+slope, -side*2*(a-1+(a+1)*cos), under-slope)
}

// Filter passes a stream through the filter.
func (b Biquad) Filter(in Stream) Stream {
	// Without this offset, silence would decay into numbers so small that arithmetic on them is slow.
	const floor = 1e-20
	var state [2][2]float64
	return func(into []Sample) {
		in(into)
		for i := range into {
			for side := range state {
				x, m := float64(into[i][side])+floor, &state[side]
				y := b.b0*x + m[0]
				m[0], m[1] = b.b1*x-b.a1*y+m[1], b.b2*x-b.a2*y
				into[i][side] = float32(y)
			}
		}
	}
}
