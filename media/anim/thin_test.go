package anim

import (
	"math"
	"math/rand/v2"
	"testing"

	"caskfilm/media/mediatime"
)

func TestAThinnedTrackStaysWithinItsToleranceAndKeepsItsCuts(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	const cut = 700
	var dense Keys
	for n := range 2000 {
		key := Key{Time: mediatime.Ticks(n) * mediatime.Millisecond, Value: math.Sin(float64(n)/100) + random.Float64()/1000}
		if n == cut {
			key.Easing = Hold
		}
		if n > cut {
			key.Value += 5
		}
		dense = append(dense, key)
	}
	for _, limit := range []int{100, 20} {
		thin, tolerance := dense.ThinnedTo(0.01, limit)
		if len(thin) > limit || (limit == 100) != (tolerance == 0.01) {
			t.Errorf("%d keys within %v, for a limit of %d", len(thin), tolerance, limit)
		}
		for _, key := range dense {
			if got := thin.At(key.Time); math.Abs(got-key.Value) > tolerance+1e-9 {
				t.Fatalf("at %v: %v, not within %v of %v", key.Time, got, tolerance, key.Value)
			}
		}
		if got := thin.At(dense[cut+1].Time - 1); got != dense[cut].Value {
			t.Errorf("just before the cut: %v, want %v", got, dense[cut].Value)
		}
	}
}
