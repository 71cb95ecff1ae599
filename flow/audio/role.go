package audio

import (
	"bytes"
	"context"
	"math"
	"slices"

	"caskfilm/flow/edit"
	"caskfilm/flow/model"
	"caskfilm/library"
	"caskfilm/library/decode"
	"caskfilm/media/mediatime"
)

// maxEffect is the longest file that is taken for an effect.
const maxEffect = 5 * mediatime.Second

// likelyRole is that of a track which is given none.
func likelyRole(ctx context.Context, v edit.View, source *decode.Source) (model.Role, error) {
	for take := range v.Takes.Values() {
		if asset, _ := v.Assets.Get(take.Asset); len(take.Words) > 0 && asset.Matches(source.Fingerprint) {
			return model.Voice, nil
		}
	}
	switch {
	case source.Media.Kind == library.Video:
		return model.Voice, nil
	case source.Media.Duration <= maxEffect || source.Media.Sound == nil:
		return model.Effect, nil
	}
	energies, err := energiesOf(ctx, source)
	if err == nil && soundsLikeSpeech(energies) {
		return model.Voice, nil
	}
	return model.Music, err
}

const energiesPerSecond = 50

// energiesOf returns the energy in each fiftieth of a second, over up to half a minute from the middle of a file.
func energiesOf(ctx context.Context, source *decode.Source) (energies []float64, err error) {
	const rate, longest, sampleBytes = 4000, 30, 4
	total := mediatime.PerSecond(rate).Count(source.Media.Duration)
	start := max(total-longest*rate, 0) / 2
	var decoded bytes.Buffer
	if _, err := source.DecodeSound(ctx, decode.SampleRange{Rate: rate, Start: start, End: total - start}, &decoded); err != nil {
		return nil, err
	}
	for stretch := range slices.Chunk(decoded.Bytes(), 2*sampleBytes*rate/energiesPerSecond) {
		energy := 0.0
		for sample := range slices.Chunk(stretch, sampleBytes) {
			level := float64(decode.ReadSample(sample))
			energy += level * level
		}
		energies = append(energies, energy)
	}
	return energies, nil
}

// soundsLikeSpeech goes by the lulls between syllables, which music lacks unless they come in a steady rhythm.
func soundsLikeSpeech(energies []float64) bool {
	const lull, leastLulls, steady = 0.03, 0.1, 0.5
	lulls := 0
	for second := range slices.Chunk(energies, energiesPerSecond) {
		usual := mean(second)
		for _, energy := range second {
			if energy < lull*usual {
				lulls++
			}
		}
	}
	return float64(lulls) > leastLulls*float64(len(energies)) && regularity(energies) < steady
}

// regularity is the greatest autocorrelation of the changes in level, over the lengths of a beat or a bar. It is 1 for a loop.
func regularity(energies []float64) (most float64) {
	const shortest, longest, apart = energiesPerSecond / 4, 4 * energiesPerSecond, 3
	var changes []float64
	for i := apart; i < len(energies); i++ {
		changes = append(changes, math.Sqrt(energies[i])-math.Sqrt(energies[i-apart]))
	}
	product := func(lag int) (sum float64) {
		for i := lag; i < len(changes); i++ {
			sum += changes[i] * changes[i-lag]
		}
		return sum
	}
	whole := product(0)
	for lag := shortest; lag <= longest && whole > 0; lag++ {
		most = max(most, product(lag)/whole)
	}
	return most
}

func mean(values []float64) (sum float64) {
	for _, value := range values {
		sum += value
	}
	return sum / float64(len(values))
}
