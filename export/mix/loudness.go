package mix

import (
	"context"
	"math"

	"caskfilm/library/analysis"
	"caskfilm/library/loudness"
)

// Normalise finds the gain that brings a mix to a loudness, and the loudness reached.
// The limiter takes some of it back, so it measures again.
func (s *Spool) Normalise(ctx context.Context, mix Mix, target float64) (boost, reached *float64, err error) {
	const rounds, closeEnough, maxBoost = 6, 0.15, 40
	var gain, lastGain, last float64
	meter := analysis.Run{Progress: func(float64) {}}
	for round := 1; ; round++ {
		mix.Boost = &gain
		measured, err := s.Measure(ctx, meter, s.Master(mix, nil), mix.Samples)
		short := target - measured.Integrated
		hopeless := measured.Integrated <= loudness.Min || gain == maxBoost
		if err != nil || hopeless || math.Abs(short) <= closeEnough || round == rounds {
			return &gain, &measured.Integrated, err
		}
		slope := 1.0
		if round > 1 {
			slope = min(max((measured.Integrated-last)/(gain-lastGain), 0.25), 1)
		}
		lastGain, last = gain, measured.Integrated
		gain = min(gain+short/slope, maxBoost)
	}
}
