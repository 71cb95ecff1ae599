package mix

import (
	"context"
	"io"
	"math"

	"caskfilm/library/analysis"
)

// Normalise finds the gain that brings a mix to a loudness, and the loudness reached. The limiter takes some of it back, so it measures again.
func (s *Spool) Normalise(ctx context.Context, mix Mix, target float64) (boost, reached *float64, err error) {
	const rounds, closeEnough, mostBoost = 6, 0.15, 40
	var gain, lastGain, last float64
	for round := 1; ; round++ {
		mix.Boost = &gain
		measured, err := analysis.Run{Progress: func(float64) {}}.Meter(ctx, SampleRate, Samples.Time(mix.Samples), func(w io.Writer) error {
			return s.Write(ctx, w, s.Master(mix, nil), mix.Samples, func(int64) {})
		})
		short, slope := target-measured.Integrated, 1.0
		if err != nil || measured.Integrated <= analysis.MinLoudness || math.Abs(short) <= closeEnough || round == rounds || gain == mostBoost {
			return &gain, &measured.Integrated, err
		} else if round > 1 {
			slope = min(max((measured.Integrated-last)/(gain-lastGain), 0.25), 1)
		}
		gain, lastGain, last = min(gain+short/slope, mostBoost), gain, measured.Integrated
	}
}
