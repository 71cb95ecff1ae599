package analysis

import (
	"context"
	"math"
	"slices"

	"caskfilm/library/decode"
	"caskfilm/media/mediatime"
)

const (
	levelRate = 16000
	// LevelStep is the time that each level stands for.
	LevelStep = 10 * mediatime.Millisecond
	// digitalSilence is the level, in dB, under which there is not even noise.
	digitalSilence = -90
)

// Levels returns the louder channel's level in dB for each step of a file.
func (r Run) Levels(ctx context.Context, source *decode.Source) ([]float32, error) {
	return Cached(r, "levels", func() (levels []float32, err error) {
		const window = levelRate / 100
		var power, offset [2]float64
		n := 0
		err = r.EachSample(ctx, source, levelRate, func(left, right float32) {
			for side, sample := range [2]float64{float64(left), float64(right)} {
				power[side] += sample * sample / window
				offset[side] += sample / window
			}
			n++
			if n == window {
				// Taking out the mean leaves out a recorder's DC offset, and most of its hum and rumble.
				loudest := max(power[0]-offset[0]*offset[0], power[1]-offset[1]*offset[1], 1e-12)
				levels = append(levels, float32(10*math.Log10(loudest)))
				power, offset, n = [2]float64{}, [2]float64{}, 0
			}
		})
		return levels, err
	}, source)
}

// Silences are the quiet stretches of a file.
type Silences struct {
	Spans []mediatime.Range
	// Threshold and Floor are in dB below full scale.
	Threshold, Floor float64
}

// Silences finds the stretches that stay under a threshold for some time. Without one, it is set from the recording's own noise.
func (r Run) Silences(ctx context.Context, source *decode.Source, minDuration mediatime.Ticks, threshold *float64) (Silences, error) {
	levels, err := r.Levels(ctx, source)
	if err != nil {
		return Silences{}, err
	}
	var found Silences
	found.Floor, found.Threshold = estimateNoise(levels)
	if threshold != nil {
		found.Threshold = *threshold
	}
	quietFrom := 0
	for i := 0; i <= len(levels); i++ {
		if i < len(levels) && !isAudible(levels, i, float32(found.Threshold)) {
			continue
		}
		span := mediatime.Range{Start: mediatime.Ticks(quietFrom) * LevelStep, End: mediatime.Ticks(i) * LevelStep}
		if i == len(levels) && i > quietFrom {
			span.End = source.Media.Duration
		}
		quietFrom = i + 1
		if span.Length() >= max(minDuration, LevelStep) {
			found.Spans = append(found.Spans, span)
		}
	}
	return found, nil
}

// isAudible reports whether a step is over the threshold. A lone step that is barely over is only the noise flickering.
func isAudible(levels []float32, i int, threshold float32) bool {
	const clearly = 6
	over := func(i int) bool { return 0 <= i && i < len(levels) && levels[i] > threshold }
	return levels[i] > threshold+clearly || (over(i) && (over(i-1) || over(i+1)))
}

// isNoiseFloor reports whether hardly anything is far quieter than a level.
// A held vowel is steady too, but has the rest of speech under it.
func isNoiseFloor(levels []float32, floor float32) bool {
	const at, farUnder = 4, 10
	near, under := 0, 0
	for _, level := range levels {
		if level < floor-farUnder {
			under++
		} else if floor-at < level && level < floor+at {
			near++
		}
	}
	return under < near/4
}

// estimateNoise finds a recording's noise floor, and a threshold above it that stays well under its speech.
func estimateNoise(levels []float32) (floor, threshold float64) {
	const (
		// Noise is told from soft speech by staying within some dB for some steps.
		steadyWithin, steadyFor = 10, 25
		// All in dB. Sound far under the loud parts is a breath or a rustle, however clean the recording.
		aboveNoise, underLoud, farUnderLoud = 8, 10, 35
		// A recording that is steady throughout and under this level is nothing but noise.
		faint = -45
	)
	var steady []float32
	for stretch := range slices.Chunk(slices.Clone(levels), steadyFor) {
		if low := quantile(stretch, 0.1); low > digitalSilence && quantile(stretch, 0.9)-low < steadyWithin {
			steady = append(steady, quantile(stretch, 0.5))
		}
	}
	audible := slices.DeleteFunc(slices.Clone(levels), func(level float32) bool { return level <= digitalSilence })
	if len(audible) == 0 {
		return digitalSilence, digitalSilence
	}
	floor, loud := digitalSilence, float64(quantile(audible, 0.995))
	if len(steady) > 0 {
		floor = float64(quantile(steady, 0.01))
	}
	switch {
	case floor <= loud-underLoud && isNoiseFloor(audible, float32(floor)):
		threshold = min(max(floor+aboveNoise, loud-farUnderLoud), loud-underLoud/2)
	case loud < faint:
		threshold = loud + aboveNoise
	default: // what is steady is a note, not noise
		floor, threshold = digitalSilence, loud-farUnderLoud
	}
	return rounded(floor, 1), rounded(threshold, 1)
}

// PeakLevel returns the highest of a file's levels in a span.
func PeakLevel(levels []float32, span mediatime.Range) float32 {
	from, to := max(int(span.Start/LevelStep), 0), min(int(span.End/LevelStep)+1, len(levels))
	if from >= to {
		return Silent
	}
	return slices.Max(levels[from:to])
}
