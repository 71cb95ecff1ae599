package analysis

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"caskfilm/library/decode"
	"caskfilm/media/mediatime"
)

// Beats is the pulse of a piece of music. Sound with no steady pulse has no tempo and no times.
type Beats struct {
	// Tempo is in beats a minute, and Confidence from 0 to 1.
	Tempo, Confidence float64
	Times             []mediatime.Ticks
}

const (
	minTempo, maxTempo, preferredTempo = 50, 205, 120
	minConfidence                      = 0.2
	minBeats                           = 4
)

// Beats finds the tempo by how the onsets repeat, and then the run of beats near that tempo that falls on the most of them.
func (r Run) Beats(ctx context.Context, source *decode.Source) (Beats, error) {
	return Cached(r, "beats", func() (Beats, error) {
		curve, err := r.onsets(ctx, source)
		if err != nil {
			return Beats{}, err
		}
		strength := standardize(curve)
		period, confidence := estimatePeriod(strength)
		beats := Beats{Confidence: rounded(confidence, 2)}
		if confidence < minConfidence {
			return beats, nil
		}
		steps := trackBeats(strength, period)
		if len(steps) < minBeats {
			return beats, nil
		}
		for _, step := range steps {
			beats.Times = append(beats.Times, max(seconds((step+onsetLead)/onsetsPerSecond), 0).Round(mediatime.Millisecond))
		}
		beats.Tempo = rounded(60*onsetsPerSecond/fitPeriod(steps), 2)
		return beats, nil
	}, source)
}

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

// estimatePeriod returns the beat's length in steps, and the autocorrelation of the onsets one beat apart.
func estimatePeriod(strength []float32) (period, confidence float64) {
	const minLag, maxLag = 60 * int(onsetsPerSecond) / maxTempo, 60 * int(onsetsPerSecond) / minTempo
	if len(strength) < minBeats*minLag {
		return 0, 0
	}
	autocorr := make([]float64, 4*maxLag+3)
	for lag := 0; lag < min(len(autocorr), len(strength)); lag++ {
		for i, value := range strength[lag:] {
			autocorr[lag] += float64(value * strength[i])
		}
		autocorr[lag] /= float64(len(strength))
	}
	near := func(lag int) float64 { return max(autocorr[lag-1], autocorr[lag], autocorr[lag+1]) }
	exact := func(lag int) float64 {
		return float64(lag) + parabolicPeak(autocorr[lag-1], autocorr[lag], autocorr[lag+1])
	}
	// The strongest repeat is a beat, a bar or a phrase.
	repeats := autocorr[minLag : len(autocorr)-1]
	phrase := exact(minLag + slices.Index(repeats, slices.Max(repeats)))
	// Music repeats at the half and the double of its beat too. People tap nearest the usual tempo, to a beat whose pairs also repeat.
	best, bestScore := 0, 0.0
	for lag := minLag; lag <= maxLag; lag++ {
		octaves := math.Log2(60 * onsetsPerSecond / float64(lag) / preferredTempo)
		score := (autocorr[lag] + near(2*lag)/2) * math.Exp(-octaves*octaves/2)
		// A syncopation repeats too, but a phrase does not hold a whole number of those.
		if beats := phrase / exact(lag); beats > 2 && math.Abs(math.Remainder(beats, 1)) > 0.2 {
			score /= 2
		}
		if autocorr[lag] == near(lag) && score > bestScore {
			best, bestScore = lag, score
		}
	}
	if best == 0 {
		return 0, 0
	}
	period = exact(best)
	confidence = min(autocorr[best], 1)
	// Where the pulses between are as strong, as in a click track, they are the beat.
	if half := int(math.Round(period / 2)); half >= minLag && near(half) > 0.88*autocorr[best] {
		period /= 2
	}
	return period, confidence
}

// trackBeats chooses beats by dynamic programming (Ellis, 2007): each earns the onset that it falls on,
// and pays for straying from the period.
func trackBeats(strength []float32, period float64) []float64 {
	const stiffness = 300
	minGap, maxGap := int(period/2), int(2*period)
	cost := make([]float32, maxGap+1)
	for gap := minGap; gap <= maxGap; gap++ {
		cost[gap] = float32(stiffness * math.Pow(math.Log(float64(gap)/period), 2))
	}
	score, previous, last := make([]float64, len(strength)), make([]int32, len(strength)), 0
	for i := range strength {
		previous[i] = -1
		for gap := minGap; gap <= min(maxGap, i); gap++ {
			if total := score[i-gap] - float64(cost[gap]); total > score[i] {
				score[i], previous[i] = total, int32(i-gap)
			}
		}
		// A beat in a rest costs nothing, so that the count carries on through a break.
		score[i] += float64(max(strength[i], 0))
		if score[i] > score[last] {
			last = i
		}
	}
	var chain []int
	for i := last; i >= 0; i = int(previous[i]) {
		chain = append(chain, i)
	}
	slices.Reverse(chain)
	return placeBeats(strength, chain)
}

// placeBeats drops the beats before the music starts and after it ends, and places the rest between steps.
func placeBeats(strength []float32, chain []int) (steps []float64) {
	typical := make([]float32, len(chain))
	for n, i := range chain {
		typical[n] = strength[i]
	}
	faint := quantile(typical, 0.75) / 4
	for len(chain) > 0 && strength[chain[0]] <= faint {
		chain = chain[1:]
	}
	for len(chain) > 0 && strength[chain[len(chain)-1]] <= faint {
		chain = chain[:len(chain)-1]
	}
	for _, i := range chain {
		before, after := strength[max(i-1, 0)], strength[min(i+1, len(strength)-1)]
		steps = append(steps, float64(i)+parabolicPeak(float64(before), float64(strength[i]), float64(after)))
	}
	return steps
}

// fitPeriod fits a line through the beats, which is far finer than any one gap between them.
func fitPeriod(steps []float64) float64 {
	numbers := make([]float64, len(steps))
	for i := range numbers {
		numbers[i] = float64(i)
	}
	_, slope := stat.LinearRegression(numbers, steps, nil, false)
	return slope
}
