package dsp

import (
	"fmt"
	"math"
	"testing"
)

// response is a filter's gain in dB, at a multiple of 50 Hz.
func response(b Biquad, hertz float64) float64 {
	return sineLevel(excerpt(read(b.Filter(sine(hertz, 1)), 60), 40, 60))
}

func TestHighPassIsButterworth(t *testing.T) {
	const cutoff = 400
	for _, hertz := range []float64{50, 200, 400, 800, 10_000} {
		warped := math.Tan(math.Pi*hertz/SampleRate) / math.Tan(math.Pi*cutoff/SampleRate) // by the bilinear transform
		want := -10 * math.Log10(1+math.Pow(warped, -4))
		checkNear(t, fmt.Sprint("the gain at ", hertz), response(HighPass(cutoff, ButterworthQ), hertz), want, 0.01)
	}
}

func TestBellsAndShelvesHaveTheirGains(t *testing.T) {
	// A shelf has half its gain at its corner. So has a bell at each edge of its band, which at a Q of 2/3 is an octave away.
	for name, test := range map[string]struct {
		filter Biquad
		gains  map[float64]float64
	}{
		"boost":      {Peaking(1000, 2.0/3, 12), map[float64]float64{500: 6, 1000: 12, 2000: 6, 20_000: 0}},
		"cut":        {Peaking(1000, 2.0/3, -9), map[float64]float64{500: -4.5, 1000: -9, 20_000: 0}},
		"low shelf":  {LowShelf(1000, 8), map[float64]float64{50: 8, 1000: 4, 20_000: 0}},
		"high shelf": {HighShelf(1000, -8), map[float64]float64{50: 0, 1000: -4, 20_000: -8}},
	} {
		for hertz, want := range test.gains {
			checkNear(t, fmt.Sprint(name, " at ", hertz), response(test.filter, hertz), want, 0.06)
		}
	}
}
