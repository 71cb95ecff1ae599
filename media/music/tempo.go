package music

import (
	"math"
	"slices"

	"caskfilm/media/dsp"
)

const (
	minTempo, maxTempo = 50, 205
	// minLag and maxLag are the same as lengths of a beat, in steps.
	minLag, maxLag = 60 * int(onsetsPerSecond) / maxTempo, 60 * int(onsetsPerSecond) / minTempo
)

// standardize blurs a curve slightly, so that a period between two steps is still seen, and measures it against its surroundings.
func standardize(curve []float32) []float32 {
	const reach = int(onsetsPerSecond)
	sums := make([]float64, len(curve)+1)
	for i, value := range curve {
		sums[i+1] = sums[i] + float64(value)
	}
	mean := func(i, reach int) float64 {
		from, to := max(i-reach, 0), min(i+reach+1, len(curve))
		return (sums[to] - sums[from]) / float64(to-from)
	}
	strength, power := make([]float32, len(curve)), 1e-9
	for i, value := range curve {
		strength[i] = float32((3*mean(i, 1)+float64(value))/4 - mean(i, reach))
		power += float64(strength[i]*strength[i]) / float64(len(curve))
	}
	for i := range strength {
		strength[i] /= float32(math.Sqrt(power))
	}
	return strength
}

// autocorrelation says how well a curve repeats after each number of steps, up to four of the slowest beats.
type autocorrelation []float64

func autocorrelate(strength []float32) autocorrelation {
	repeats := make(autocorrelation, 4*maxLag+5)
	for lag := range min(len(repeats), len(strength)) {
		for i, value := range strength[lag:] {
			repeats[lag] += float64(value * strength[i])
		}
		repeats[lag] /= float64(len(strength))
	}
	return repeats
}

// near returns the most within a step of a lag.
func (a autocorrelation) near(lag float64) float64 {
	step := int(math.Round(lag))
	return max(a[step-1], a[step], a[step+1])
}

// exact places a peak between steps.
func (a autocorrelation) exact(lag int) float64 {
	return float64(lag) + dsp.ParabolicPeak(a[lag-1], a[lag], a[lag+1])
}

// estimatePeriod returns the beat's length in steps, and how well the onsets repeat at that, given how all of them and the bass do.
func estimatePeriod(all, bass autocorrelation) (period, confidence float64) {
	// The strongest repeat is a beat, a bar or a phrase.
	repeats := all[minLag : len(all)-1]
	phrase := all.exact(minLag + slices.Index(repeats, slices.Max(repeats)))
	bestScore := 0.0
	for lag := minLag; lag <= maxLag; lag++ {
		if all[lag] < all.near(float64(lag)) {
			continue
		}
		score := beatScore(all, bass, all.exact(lag))
		// A syncopation repeats too, but a phrase does not hold a whole number of those.
		if beats := phrase / all.exact(lag); beats > 2 && math.Abs(math.Remainder(beats, 1)) > 0.2 {
			score /= 2
		}
		if score > bestScore {
			period, bestScore = all.exact(lag), score
		}
	}
	if period == 0 {
		return 0, 0
	}
	// Where the pulses between are just the same, as in a click track, they are the beat.
	const regular, asStrong = 0.6, 0.85
	if half := period / 2; half >= float64(minLag) &&
		all.near(half) > max(regular, asStrong*all.near(period)) && bass.near(half) > asStrong*bass.near(period) {
		period = half
	}
	// Syncopated music repeats less from beat to beat than from bar to bar.
	overBars := (all.near(period) + all.near(2*period) + all.near(4*period)) / 3
	return period, min(max(all.near(period), overBars), 1)
}

// beatScore says how like a beat a period is. Music repeats at the half and the double of its beat too.
// People tap nearest the usual tempo, to a pulse that divides in two or three and makes up bars of three or four.
// The weights were fitted to about a hundred pieces of known tempo.
func beatScore(all, bass autocorrelation, period float64) float64 {
	const usualTempo, spreadInOctaves, breakneck = 130, 0.8, 168
	divided := max(all.near(period/2), all.near(period/3)) - max(all.near(period/4), 0)/5
	grouped := max((all.near(2*period)+all.near(4*period))/4, 2*all.near(3*period))
	score := all.near(period) + 1.5*bass.near(period) + 1.25*divided + grouped
	// A pulse whose halves come in threes cuts across the bars, as every second beat of a waltz does.
	if all.near(1.5*period) > max(all.near(period), all.near(2*period), all.near(4*period)) {
		score /= 2
	}
	tempo := 60 * onsetsPerSecond / period
	if tempo > breakneck { // far more songs are at half of this
		score *= 0.88
	}
	octaves := math.Log2(tempo/usualTempo) / spreadInOctaves
	return score * math.Exp(-octaves*octaves/2)
}
