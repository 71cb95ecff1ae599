package analysis

import (
	"context"
	"math"
	"math/cmplx"

	"gonum.org/v1/gonum/dsp/fourier"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"caskfilm/library/decode"
	"caskfilm/media/mediatime"
)

// Downbeat returns the index of the first of some beats that begins a bar.
//
// Bars begin where the harmony changes and the bass strikes, and most music begins with one. It listens only to the opening,
// since one beat lost later would move all that follow.
func (r Run) Downbeat(ctx context.Context, source *decode.Source, beats Beats, beatsPerBar int) (int, error) {
	const heardBeats = 128
	times := beats.Times[:min(len(beats.Times), heardBeats)]
	if len(times) < 2*beatsPerBar {
		return 0, nil
	}
	accents, err := Cached(r, "accents", func() ([]float64, error) {
		sounds, err := r.beatSounds(ctx, source, times)
		return accentsOf(sounds), err
	}, source)
	if err != nil {
		return 0, err
	}
	const openingBonus = 0.25 // in standard deviations
	best, bestScore := 0, math.Inf(-1)
	for phase := range beatsPerBar {
		var inPhase []float64
		for i := phase; i < len(accents); i += beatsPerBar {
			inPhase = append(inPhase, accents[i])
		}
		score := stat.Mean(inPhase, nil)
		if phase == 0 {
			score += openingBonus
		}
		if score > bestScore {
			best, bestScore = phase, score
		}
	}
	return best, nil
}

// beatSound is what is heard in one beat.
type beatSound struct {
	// chroma is the strength of each pitch class, as a unit vector. Bass and level are amplitudes.
	chroma      [12]float64
	bass, level float64
}

const beatRate = 4000

// beatSounds describes each beat but the last.
func (r Run) beatSounds(ctx context.Context, source *decode.Source, times []mediatime.Ticks) (sounds []beatSound, err error) {
	rate := mediatime.PerSecond(beatRate)
	var samples []float64
	writer := &sampleWriter{total: rate.Count(times[len(times)-1]), progress: r.Progress}
	writer.onSample = func(left, right float32) {
		next := len(sounds) + 1
		if next == len(times) || writer.done < rate.Count(times[0]) {
			return
		}
		samples = append(samples, float64(left+right))
		if writer.done+1 >= rate.Count(times[next]) {
			sounds, samples = append(sounds, describeBeat(samples)), samples[:0]
		}
	}
	_, err = source.DecodeSound(ctx, decode.SampleRange{Rate: beatRate, End: writer.total}, writer)
	return sounds, err
}

func describeBeat(samples []float64) (sound beatSound) {
	const size, lowest, bassTop, highest = 8192, 30, 130, 1700 // samples, which hold the slowest beat, and hertz
	padded := make([]float64, size)
	n := copy(padded, samples)
	// The taper is quick at the start, where the beat is struck, and silences the end, where the next may come early.
	for i := range n {
		padded[i] *= min(float64(i)/20, 1, 3*float64(n-i)/float64(n))
	}
	for bin, value := range fourier.NewFFT(size).Coefficients(nil, padded) {
		hertz, amplitude := float64(bin)*beatRate/size, cmplx.Abs(value)
		if hertz < lowest || hertz > highest {
			continue
		}
		sound.level += amplitude * amplitude
		if hertz < bassTop {
			sound.bass += amplitude * amplitude
		}
		if hertz >= 2*lowest {
			sound.chroma[int(math.Round(12*math.Log2(hertz/27.5)))%12] += amplitude * amplitude
		}
	}
	sound.bass, sound.level = math.Sqrt(sound.bass), math.Sqrt(sound.level)
	for i, power := range sound.chroma {
		sound.chroma[i] = math.Sqrt(power)
	}
	floats.Scale(1/(floats.Norm(sound.chroma[:], 2)+1e-9), sound.chroma[:])
	return sound
}

// accentsOf scores each beat for how much it sounds like the start of a bar, in standard deviations.
func accentsOf(sounds []beatSound) []float64 {
	const reach = 2 // beats on each side, over which harmony is compared
	harmony := func(from, to int) []float64 {
		sum := make([]float64, 12)
		for _, sound := range sounds[from:to] {
			floats.AddScaled(sum, 1/float64(to-from), sound.chroma[:])
		}
		return sum
	}
	change, bass, level := make([]float64, len(sounds)), make([]float64, len(sounds)), make([]float64, len(sounds))
	for i, sound := range sounds {
		bass[i], level[i] = sound.bass, sound.level
		if i > 0 {
			change[i] = floats.Distance(harmony(max(i-reach, 0), i), harmony(i, min(i+reach, len(sounds))), 2)
		}
	}
	if len(sounds) > 1 {
		change[0] = stat.Mean(change[1:], nil)
	}
	// Each sign counts only where it varies by more than noise does.
	accents, usual := make([]float64, len(sounds)), stat.Mean(level, nil)
	addScores(accents, change, 1, 0.05)
	addScores(accents, bass, 0.5, usual/10)
	addScores(accents, level, 0.25, usual/10)
	return accents
}

// addScores adds the weighted standard score of each value, taking their spread to be no less than some least.
func addScores(to, values []float64, weight, leastSpread float64) {
	mean, spread := stat.PopMeanStdDev(values, nil)
	for i, value := range values {
		to[i] += weight * (value - mean) / max(spread, leastSpread, 1e-9)
	}
}
