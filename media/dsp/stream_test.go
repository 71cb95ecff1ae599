package dsp

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// signal has the same function of time, in seconds, in both channels.
func signal(at func(seconds float64) float64) Stream {
	n := 0
	return func(into []Sample) {
		for i := range into {
			value := float32(at(float64(n) / SampleRate))
			into[i] = Sample{value, value}
			n++
		}
	}
}

func sine(hertz, amplitude float64) Stream { return burst(hertz, amplitude, 0, math.Inf(1)) }

// burst is a sine that sounds only between two times.
func burst(hertz, amplitude, from, to float64) Stream {
	return signal(func(seconds float64) float64 {
		if seconds < from || seconds >= to {
			return 0
		}
		return amplitude * math.Sin(2*math.Pi*hertz*seconds)
	})
}

func constant(value float64) Stream { return signal(func(float64) float64 { return value }) }

func whiteNoise(deviation float64) Stream {
	random := rand.New(rand.NewPCG(1, 1))
	return signal(func(float64) float64 { return deviation * random.NormFloat64() })
}

func read(s Stream, milliseconds int) []Sample {
	samples := make([]Sample, milliseconds*SampleRate/1000)
	s(samples)
	return samples
}

// excerpt returns the samples between two times in milliseconds.
func excerpt(samples []Sample, from, to int) []Sample {
	return samples[from*SampleRate/1000 : to*SampleRate/1000]
}

// sineLevel is the amplitude, in dB, of the sine that has the samples' power.
func sineLevel(samples []Sample) float64 { return RMSLevel(samples) + 10*math.Log10(2) }

func maxDifference(a, b []Sample) (worst float64) {
	for i := range a {
		worst = max(worst, math.Abs(float64(a[i][0]-b[i][0])), math.Abs(float64(a[i][1]-b[i][1])))
	}
	return worst
}

func checkNear(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s is %.3f, want %.3f", what, got, want)
	}
}

func TestLevels(t *testing.T) {
	checkNear(t, "a full-scale sine", RMSLevel(read(sine(1000, 1), 10)), -3.0103, 1e-3)
	checkNear(t, "the sum of two halves", RMSLevel(read(Sum(sine(1000, 0.5), sine(1000, 0.5)), 10)), -3.0103, 1e-3)
	checkNear(t, "silence", RMSLevel(read(constant(0), 10)), -120, 1e-9)
	checkNear(t, "-6.0206 dB", Amplitude(-6.0206), 0.5, 1e-5)
}

func TestGainsFollowTheirCurveSampleBySample(t *testing.T) {
	fade := func(n int64) Sample { return Sample{float32(n) / SampleRate, float32(n) / SampleRate} }
	want := read(signal(func(seconds float64) float64 { return seconds }), 50)
	checkNear(t, "the error of a fade", maxDifference(read(ApplyGain(constant(1), fade), 50), want), 0, 1e-6)
}

func TestDuringCrossfadesAboutEachEdge(t *testing.T) {
	mute := func(in Stream) Stream { return ApplyGain(in, func(int64) Sample { return Sample{} }) }
	got := read(FilterBetween(constant(1), 1000, 2000, mute), 50)
	for n, want := range map[int]float64{760: 1, 880: 0.75, 1000: 0.5, 1240: 0, 1760: 0, 2000: 0.5, 2240: 1} {
		checkNear(t, "a sample of the crossfade", float64(got[n][0]), want, 1e-6)
	}
}

func TestNoFilterDependsOnTheSizeOfItsBuffers(t *testing.T) {
	for name, filter := range map[string]func(Stream) Stream{
		"biquad":     Peaking(900, 1, 6).Filter,
		"compressor": Compressor{Threshold: -20, Ratio: 4, Attack: 5, Release: 50}.Filter,
		"limiter":    Limiter{Ceiling: -9}.Filter,
		"resample":   func(in Stream) Stream { return Resample(in, Steady(1.3)) },
		"stretch":    func(in Stream) Stream { return TimeStretch(in, Steady(0.7)) },
	} {
		want, stream := read(filter(whiteNoise(0.3)), 120), filter(whiteNoise(0.3))
		got := make([]Sample, len(want))
		for buffer := range slices.Chunk(got, 37) {
			stream(buffer)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s differs by %v in small buffers", name, maxDifference(got, want))
		}
	}
}
