package dsp

import (
	"fmt"
	"testing"
)

// frequency counts upward crossings of zero, in hertz.
func frequency(samples []Sample) float64 {
	crossings := 0
	for i := 1; i < len(samples); i++ {
		if samples[i-1][0] < 0 && samples[i][0] >= 0 {
			crossings++
		}
	}
	return float64(crossings) * SampleRate / float64(len(samples))
}

func TestStretchingKeepsPitchAndLevel(t *testing.T) {
	for speed, end := range map[float64]int{0.5: 900, 1.5: 300} {
		got := read(TimeStretch(burst(440, 1, 0, 0.45), Steady(speed)), end+100)
		note := excerpt(got, end-250, end-50)
		checkNear(t, fmt.Sprint("the pitch at speed ", speed), frequency(note), 440, 5)
		checkNear(t, fmt.Sprint("the level at speed ", speed), sineLevel(note), 0, 0.1)
		checkNear(t, fmt.Sprint("what follows at speed ", speed), RMSLevel(excerpt(got, end+50, end+100)), -120, 1e-9)
	}
}

func TestTransposingKeepsTheLength(t *testing.T) {
	for semitones, want := range map[float64]float64{-12: 220, 7: 659.26} {
		got := read(PitchShift(burst(440, 1, 0, 0.3), semitones), 400)
		checkNear(t, fmt.Sprint("A4 moved by ", semitones), frequency(excerpt(got, 50, 250)), want, 5)
		checkNear(t, "what follows", RMSLevel(excerpt(got, 350, 400)), -120, 1e-9)
	}
}
