package dsp

import (
	"fmt"
	"testing"
)

func TestACompressorSettlesOnItsCurve(t *testing.T) {
	compressor := Compressor{Threshold: -20, Ratio: 4, Attack: 2, Release: 50, Makeup: 3}
	// At the threshold, a knee of 6 dB takes off (1 − 1/4) × 6/8.
	for level, want := range map[float64]float64{-40: -37, -23: -20, -20: -17.5625, -8: -14, 0: -12} {
		got := read(compressor.Filter(sine(1000, Amplitude(level))), 60)
		checkNear(t, fmt.Sprint("the output for ", level), sineLevel(excerpt(got, 50, 60)), want, 0.01)
	}
}
