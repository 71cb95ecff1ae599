package dsp

import "testing"

func TestDenoisingByNothingGivesTheInputBack(t *testing.T) {
	checkNear(t, "the error", maxDifference(read(Denoise(whiteNoise(0.1), 0), 100), read(whiteNoise(0.1), 100)), 0, 1e-6)
}

func TestDenoisingLowersHissAndKeepsAShortNote(t *testing.T) {
	got := read(Denoise(Sum(whiteNoise(0.01), burst(1000, 0.5, 0.5, 0.7)), 12), 700)
	checkNear(t, "hiss of -40 dB", RMSLevel(excerpt(got, 200, 450)), -52, 1)
	checkNear(t, "the note", sineLevel(excerpt(got, 550, 650)), -6.02, 0.1)
}
