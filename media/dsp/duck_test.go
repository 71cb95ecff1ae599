package dsp

import (
	"fmt"
	"testing"
)

func TestDuckingIsDownBeforeTheVoiceAndHoldsAfterIt(t *testing.T) {
	ducker := Ducker{Depth: 12, Threshold: -45, Attack: 100, Release: 200}
	for _, voice := range []float64{0.02, 0.9} {
		got := read(ducker.Filter(constant(1), burst(1000, voice, 0.3, 0.4)), 1000)
		// The release starts 350 ms after the voice ends, or one window of 10 ms later.
		for at, want := range map[int]float64{190: 0, 250: -6, 300: -12, 740: -12, 855: -6, 980: 0} {
			checkNear(t, fmt.Sprint("the gain at ", at, " ms"), RMSLevel(excerpt(got, at, at+1)), want, 0.5)
		}
	}
}

func TestQuietSoundAndRumbleDuckNothing(t *testing.T) {
	ducker := Ducker{Depth: 12, Threshold: -45, Attack: 100, Release: 200}
	for name, trigger := range map[string]Stream{"a quiet tone": sine(1000, 0.005), "rumble": sine(15, 0.03)} {
		checkNear(t, "the gain under "+name, RMSLevel(read(ducker.Filter(constant(1), trigger), 200)), 0, 1e-4)
	}
}
