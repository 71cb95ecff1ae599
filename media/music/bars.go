package music

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
)

// commonTime is the beats in a bar of music that shows no other metre.
const commonTime = 4

// findMetre tells three beats to a bar from four, by how far apart beats sound alike and accents fall.
func findMetre(sounds []beatSound, accents []float64) (beatsPerBar int) {
	const longest, accentWeight, margin = 8, 0.35, 0.1
	if len(sounds) < 2*longest {
		return commonTime
	}
	likeness := func(lag int) float64 {
		distance := 0.0
		for i := range sounds[lag:] {
			distance += sounds[i].distance(&sounds[i+lag])
		}
		return accentWeight*stat.Covariance(accents[lag:], accents[:len(accents)-lag], nil) - distance/float64(len(sounds)-lag)
	}
	if (likeness(3)+likeness(6))/2 > (likeness(4)+likeness(8))/2+margin {
		return 3
	}
	return commonTime
}

// accentsOf scores each beat for how much it sounds like the start of a bar, in standard deviations.
// Bars begin where the harmony changes, and less surely where the bass strikes.
func accentsOf(sounds []beatSound) []float64 {
	change, bass := make([]float64, len(sounds)), make([]float64, len(sounds))
	for i, sound := range sounds {
		bass[i] = sound.bassAttack
		change[i] = floats.Distance(sound.chroma[:], sounds[max(i-1, 0)].chroma[:], 2)
	}
	change[0] = stat.Mean(change[1:], nil)
	// Each sign counts only where it varies by more than noise does.
	accents := make([]float64, len(sounds))
	addScores(accents, change, 1, 0.05)
	addScores(accents, bass, 0.2, stat.Mean(bass, nil)/5)
	return accents
}

// addScores adds the weighted standard score of each value, taking their spread to be no less than some least.
func addScores(to, values []float64, weight, leastSpread float64) {
	const outlier = 3
	mean, spread := stat.PopMeanStdDev(values, nil)
	for i, value := range values {
		to[i] += weight * min(max((value-mean)/max(spread, leastSpread, 1e-9), -outlier), outlier)
	}
}

// findDownbeats returns the indexes of the beats that begin bars. Each earns its accent, and a bar of another length has a price,
// so that the count recovers from an odd bar or a lost beat, but is not led off by a syncopated passage.
func findDownbeats(accents []float64, beatsPerBar int) (downbeats []int) {
	const oddBarCost = 20                                            // in standard deviations
	openingBonus := 0.2 * min(float64(len(accents)/beatsPerBar), 16) // most music begins with a bar
	score, previous := slices.Clone(accents), make([]int, len(accents))
	for i := range score {
		best := math.Inf(-1)
		if i < beatsPerBar {
			best, previous[i] = 0, -1
		}
		for length := (beatsPerBar + 1) / 2; length <= min(3*beatsPerBar/2, i); length++ {
			total := score[i-length]
			if length != beatsPerBar {
				total -= oddBarCost
			}
			if total > best {
				best, previous[i] = total, i-length
			}
		}
		if i == 0 {
			best += openingBonus
		}
		score[i] += best
	}
	lastBar := max(len(score)-beatsPerBar, 0)
	for i := lastBar + floats.MaxIdx(score[lastBar:]); i >= 0; i = previous[i] {
		downbeats = append(downbeats, i)
	}
	slices.Reverse(downbeats)
	return downbeats
}
