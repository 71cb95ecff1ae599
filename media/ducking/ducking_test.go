package ducking

import (
	"math"
	"slices"
	"testing"

	"caskfilm/media/dsp"
)

var ducker = Ducker{Depth: 12, Threshold: -45, Attack: 100, Release: 200}

// burst is a sine that sounds only between two times.
func burst(hertz, amplitude, from, to float64) dsp.Stream {
	n := 0
	return func(into []dsp.Sample) {
		for i := range into {
			var value float32
			if seconds := float64(n) / dsp.SampleRate; seconds >= from && seconds < to {
				value = float32(amplitude * math.Sin(2*math.Pi*hertz*seconds))
			}
			into[i] = dsp.Sample{value, value}
			n++
		}
	}
}

// gainUnder returns a second of the gain under a trigger, read in buffers of a size.
func gainUnder(trigger dsp.Stream, size int) []dsp.Sample {
	ones := func(into []dsp.Sample) { copy(into, slices.Repeat([]dsp.Sample{{1, 1}}, len(into))) }
	ducked, gain := ducker.Filter(ones, trigger), make([]dsp.Sample, dsp.SampleRate)
	for buffer := range slices.Chunk(gain, size) {
		ducked(buffer)
	}
	return gain
}

func TestDuckingIsDownBeforeTheVoiceAndHoldsAfterIt(t *testing.T) {
	const millisecond = dsp.SampleRate / 1000
	for _, voice := range []float64{0.02, 0.9} {
		gain := gainUnder(burst(1000, voice, 0.3, 0.4), dsp.SampleRate)
		// The release starts 350 ms after the voice ends, or one window of 10 ms later.
		for at, want := range map[int]float64{190: 0, 250: -6, 300: -12, 740: -12, 855: -6, 980: 0} {
			if got := dsp.RMSLevel(gain[at*millisecond:][:millisecond]); !(math.Abs(got-want) <= 0.5) {
				t.Errorf("the gain at %d ms is %.2f dB, want %v", at, got, want)
			}
		}
		if !slices.Equal(gainUnder(burst(1000, voice, 0.3, 0.4), 37), gain) {
			t.Error("the gain differs in small buffers")
		}
	}
}

func TestQuietSoundAndRumbleDuckNothing(t *testing.T) {
	for name, trigger := range map[string]dsp.Stream{"a quiet tone": burst(1000, 0.005, 0, 9), "rumble": burst(15, 0.03, 0, 9)} {
		if got := dsp.RMSLevel(gainUnder(trigger, dsp.SampleRate)); !(math.Abs(got) <= 1e-4) {
			t.Errorf("the gain under %s is %v dB", name, got)
		}
	}
}
