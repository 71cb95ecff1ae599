package dsp

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestNoPeakIsOverItsBound(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	samples := make([]Sample, ControlPeriod+2*truePeakRadius)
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

// interSamplePeaks fades in to a full-scale sine at a quarter of the sample rate, whose samples are all 3.01 dB under its peaks.
func interSamplePeaks() Stream {
	return signal(func(seconds float64) float64 {
		return min(seconds/0.01, 1) * math.Sin(2*math.Pi*seconds*SampleRate/4+math.Pi/4)
	})
}

func TestTruePeaksLieBetweenSamples(t *testing.T) {
	peak := -100.0
	samples := read(MeterTruePeak(interSamplePeaks(), &peak), 30)
	checkNear(t, "the sample peak", Decibels(float64(peakOf(samples))), -3.01, 0.01)
	checkNear(t, "the true peak", peak, 0, 0.1)
}

func TestALimiterHoldsTruePeaksAtItsCeiling(t *testing.T) {
	samples := read(Limiter{Ceiling: -6}.Filter(interSamplePeaks()), 60)
	checkNear(t, "the sample peak", Decibels(float64(peakOf(samples))), -9.01, 0.1)
	checkNear(t, "the level", sineLevel(excerpt(samples, 40, 60)), -6, 0.1)
}

func TestALimiterNeitherChangesNorDelaysWhatIsUnderItsCeiling(t *testing.T) {
	limiter := Limiter{Ceiling: -1, OnOver: func(first int64, peak float32) { t.Errorf("%v is over at sample %d", peak, first) }}
	checkNear(t, "the change", maxDifference(read(limiter.Filter(sine(997, 0.85)), 30), read(sine(997, 0.85), 30)), 0, 0)
}
