package dsp

import (
	"fmt"
	"testing"
)

func TestResamplingASineGivesTheSineOfAnotherPitch(t *testing.T) {
	for _, speed := range []float64{0.5, 0.93, 1, 2.5} {
		got, want := read(Resample(sine(1000, 1), Steady(speed)), 20), read(sine(1000*speed, 1), 20)
		checkNear(t, fmt.Sprint("the error at speed ", speed), maxDifference(excerpt(got, 2, 20), excerpt(want, 2, 20)), 0, 1e-3)
	}
}

func TestResamplingDoesNotAlias(t *testing.T) {
	if level := sineLevel(excerpt(read(Resample(sine(18_000, 1), Steady(2)), 20), 2, 20)); level > -60 {
		t.Errorf("18 kHz at double speed folds back at %.0f dB", level)
	}
}
