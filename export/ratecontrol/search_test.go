package ratecontrol

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestASearchEndsJustUnderItsLimitOrAtTheEndOfTheScale(t *testing.T) {
	const limit, films = 10_000_000, 2000
	random, trials := rand.New(rand.NewPCG(1, 2)), 0
	for range films {
		usual, fixed := limit*math.Exp2(9*random.Float64()-3), int64(limit*random.Float64()/4)
		perHalving, bend := 4.5+4*random.Float64(), random.Float64()/1000
		sizeAt := func(step float64) Size {
			return Size{Variable: int64(usual * math.Exp2(bend*step*step-step/perHalving)), Fixed: fixed}
		}
		search := Search{Scale: Scale{Lowest: -16, Highest: 31, Grain: 0.125, PerHalving: 6}, Limit: limit}
		step := 0.0
		for {
			search.Record(Trial{Step: step, Size: sizeAt(step)})
			trials++
			if search.Next() == step {
				break
			}
			step = search.Next()
		}
		if total := sizeAt(step).Total(); total > limit && step != search.Highest || total < minShare*limit && step != search.Lowest {
			t.Fatalf("it ends at step %v with %d bytes, after %+v", step, total, search.trials)
		}
	}
	if mean := float64(trials) / films; mean > 2.7 {
		t.Errorf("it takes %.2f trials on average", mean)
	}
}
