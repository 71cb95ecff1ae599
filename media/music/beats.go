package music

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"caskfilm/media/dsp"
	"caskfilm/media/mediatime"
)

// Beats is the pulse of a piece of music. Sound with no steady pulse has only a confidence.
type Beats struct {
	// Tempo is in beats a minute, and Confidence from 0 to 1.
	Tempo, Confidence float64
	Times             []mediatime.Ticks
	PerBar            int
	// Downbeats are the indexes of the times that begin bars.
	Downbeats []int
}

// BarTimes returns when each bar begins.
func (b Beats) BarTimes() (times []mediatime.Ticks) {
	for _, i := range b.Downbeats {
		times = append(times, b.Times[i])
	}
	return times
}

const (
	minConfidence = 0.2
	minBeats      = 4
)

// Beats finds the tempo by how the onsets repeat, then the run of beats near that tempo that falls on the most of them, and then
// the bars. With perBar at 0 it works out whether they have three beats or four.
func (f *Features) Beats(perBar int) Beats {
	strength, bass := standardize(f.Onsets), standardize(f.BassOnsets)
	period, confidence := estimatePeriod(autocorrelate(strength), autocorrelate(bass))
	beats := Beats{Confidence: math.Round(100*confidence) / 100}
	if confidence < minConfidence {
		return beats
	}
	// The bass and the harmony tell beats from offbeats, but swell late. So the beats are tracked again, on the onsets near those.
	const stiff, supple = 1500, 300
	rough := trackBeats(f.salience(strength, bass, period), period, stiff)
	steps := placeBeats(strength, trackBeats(keepNear(strength, rough), period, supple))
	if len(steps) < minBeats {
		return beats
	}
	for _, step := range steps {
		beats.Times = append(beats.Times, timeOfStep(step).Round(mediatime.Millisecond))
	}
	beats.Tempo = math.Round(100*60*onsetsPerSecond/fitPeriod(steps)) / 100
	sounds := f.beatSounds(beats.Times)
	accents := accentsOf(sounds)
	beats.PerBar = perBar
	if perBar == 0 {
		beats.PerBar = findMetre(sounds, accents)
	}
	beats.Downbeats = findDownbeats(accents, beats.PerBar)
	return beats
}

// salience weighs each onset by its bass and by the change of harmony at it. Otherwise a loud offbeat would be taken for the beat.
func (f *Features) salience(strength, bass []float32, period float64) []float32 {
	const harmonyWeight, bassWeight = 0.6, 0.5
	reach := lengthOfSteps(period)
	change := make([]float64, len(f.Frames)+1)
	for i := range f.Frames {
		at := mediatime.Ticks(i) * frameLength
		before, after := chromaOf(f.framesIn(mediatime.Span(at-reach, reach))), chromaOf(f.framesIn(mediatime.Span(at, reach)))
		change[i] = floats.Distance(before[:], after[:], 2)
	}
	scores := make([]float64, len(change))
	addScores(scores, change, harmonyWeight, 0.05)
	salience := make([]float32, len(strength))
	for i := range salience {
		frame := min((i+stepsPerFrame/2)/stepsPerFrame, len(scores)-1)
		salience[i] = (strength[i] + bassWeight*bass[i]) / (1 + bassWeight) * float32(math.Exp(scores[frame]))
	}
	return salience
}

// keepNear returns a curve with nothing but what is near some steps.
func keepNear(curve []float32, steps []int) []float32 {
	const reach = 6
	kept := make([]float32, len(curve))
	for _, step := range steps {
		from, to := max(step-reach, 0), min(step+reach+1, len(curve))
		copy(kept[from:to], curve[from:to])
	}
	return kept
}

// trackBeats chooses beats by dynamic programming (Ellis, 2007): each earns the onset that it falls on,
// and pays for straying from the period.
func trackBeats(strength []float32, period, stiffness float64) (chain []int) {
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
	for i := last; i >= 0; i = int(previous[i]) {
		chain = append(chain, i)
	}
	slices.Reverse(chain)
	return chain
}

// placeBeats drops the beats before the music starts and after it ends, and places the rest between steps.
func placeBeats(strength []float32, chain []int) (steps []float64) {
	typical := make([]float32, len(chain))
	for n, i := range chain {
		typical[n] = strength[i]
	}
	slices.Sort(typical)
	faint := typical[3*(len(typical)-1)/4] / 4
	for len(chain) > 0 && strength[chain[0]] <= faint {
		chain = chain[1:]
	}
	for len(chain) > 0 && strength[chain[len(chain)-1]] <= faint {
		chain = chain[:len(chain)-1]
	}
	for _, i := range chain {
		before, after := strength[max(i-1, 0)], strength[min(i+1, len(strength)-1)]
		steps = append(steps, float64(i)+dsp.ParabolicPeak(float64(before), float64(strength[i]), float64(after)))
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
