package music

import (
	"math"
	"testing"
)

func TestASyncopationIsNotTakenForTheBeat(t *testing.T) {
	// Each is a bar of eighth notes, with accents three apart over a lighter pulse.
	for tempo, bar := range map[float64][]float32{
		130: {1, 0, 0.4, 1, 0.4, 0, 1, 0},
		150: {1, 0, 0.4, 0.9, 0.4, 0, 1, 0.1},
	} {
		curve := make([]float32, int(30*onsetsPerSecond))
		for eighth := range int(tempo) - 1 {
			curve[int(math.Round(float64(eighth)*30/tempo*onsetsPerSecond))] = bar[eighth%len(bar)]
		}
		repeats := autocorrelate(standardize(curve))
		period, _ := estimatePeriod(repeats, repeats)
		if got := 60 * onsetsPerSecond / period; math.Abs(got-tempo) > 2 {
			t.Errorf("%v bpm is taken for %.1f", tempo, got)
		}
	}
}
