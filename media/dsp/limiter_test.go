package dsp

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestNoPeakIsOverItsBound(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	samples := make([]Sample, step+2*peakReach)
	for range 500 {
		pitch, phase, hiss := math.Pi*math.Pow(random.Float64(), 3), 7*random.Float64(), math.Pow(random.Float64(), 6)
		for i := range samples {
			samples[i] = Sample{float32(math.Sin(pitch*float64(i) + phase)), float32(hiss * random.NormFloat64())}
		}
		if peak, bound := truePeak(samples, 0), peakBound(samples); peak > bound {
			t.Fatalf("a wave of pitch %v peaks at %v, over its bound of %v", pitch, peak, bound)
		}
	}
}
