package probe

import (
	"math"
	"testing"

	"caskfilm/library/decode"
	"caskfilm/media/mediatime"
)

func TestOnlyFramesThatWouldBeLostAreAllowedToBeLate(t *testing.T) {
	rate := mediatime.PerSecond(30)
	for name, c := range map[string]struct {
		millis    func(n float64) float64
		ownPlaces bool
	}{
		"jitter":             {func(n float64) float64 { return 6 * math.Sin(n*n) }, true},
		"one late frame":     {func(n float64) float64 { return 4 * max(1-math.Abs(n-50), 0) }, true},
		"a slow clock":       {func(n float64) float64 { return n / 50 }, false},
		"a screen recording": {func(n float64) float64 { return 16 * math.Sin(n*n) }, false},
	} {
		var index decode.Index
		for n := range int64(200) {
			index.Times = append(index.Times, rate.Time(n)+mediatime.Ticks(c.millis(float64(n))*float64(mediatime.Millisecond)))
		}
		index.Jitter = findJitter(index, 0, rate)
		if !c.ownPlaces && index.Jitter != 0 {
			t.Errorf("%s is allowed %s", name, index.Jitter)
		}
		for n := 0; c.ownPlaces && n < len(index.Times); n++ {
			if got := index.FrameNumberAt(rate.Time(int64(n))); got != n {
				t.Fatalf("with %s, frame %d shows in place of %d", name, got, n)
			}
		}
	}
}
