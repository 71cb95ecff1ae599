package music

import (
	"cmp"
	"math"
	"slices"

	"caskfilm/media/dsp"
	"caskfilm/media/mediatime"
)

// join leaves the music at the start of one bar, and goes on from the start of another.
type join struct {
	to int
	// shift is how much later in the source that is, measured on the sound itself.
	shift mediatime.Ticks
	// cost is how much it would be noticed.
	cost float64
}

// grid is the bars of the part of a piece that is to be refitted.
type grid struct {
	Beats
	sounds   []beatSound
	strength []float32
	// steady is false for music with no pulse, whose beats only divide it evenly.
	steady bool
}

func (f *Features) gridIn(beats Beats, span mediatime.Range) grid {
	g := grid{Beats: beats, strength: standardize(f.Onsets), steady: beats.Tempo != 0}
	if !g.steady {
		g.Beats = evenBeats(span)
	}
	g.Downbeats = slices.DeleteFunc(slices.Clone(g.Downbeats), func(beat int) bool { return !span.Contains(g.Times[beat]) })
	if len(g.Times) > 1 {
		g.sounds = f.beatSounds(g.Times)
	}
	return g
}

// evenBeats stands in for a pulse, with bars of two seconds.
func evenBeats(span mediatime.Range) Beats {
	beats := Beats{PerBar: commonTime}
	for at := span.Start; at < span.End; at += mediatime.Second / 2 {
		if len(beats.Times)%commonTime == 0 {
			beats.Downbeats = append(beats.Downbeats, len(beats.Times))
		}
		beats.Times = append(beats.Times, at)
	}
	return beats
}

func (g *grid) barTime(bar int) mediatime.Ticks { return g.Times[g.Downbeats[bar]] }

// joinsFrom lists the best ways out at the start of a bar, and all those into the last bars, which a short film needs.
func (g *grid) joinsFrom(from int) (joins []join) {
	const best, closing = 24, 16
	for to := 1; to < len(g.Downbeats); to++ {
		if to != from {
			joins = append(joins, join{to: to, cost: g.mismatch(from, to)})
		}
	}
	slices.SortStableFunc(joins, func(a, b join) int { return cmp.Compare(a.cost, b.cost) })
	if len(joins) > best {
		others := slices.DeleteFunc(joins[best:], func(j join) bool { return j.to < len(g.Downbeats)-closing })
		joins = joins[:best+len(others)]
	}
	for i := range joins {
		g.align(from, &joins[i])
	}
	return joins
}

// mismatch compares what is heard around the starts of two bars. The beats nearest to the join count for most.
func (g *grid) mismatch(from, to int) float64 {
	const phraseBars, offPhraseCost = 4, 0.05
	leaving, entering := g.Downbeats[from], g.Downbeats[to]
	var sum, weights float64
	for offset := -2 * g.PerBar; offset < 2*g.PerBar; offset++ {
		if min(leaving, entering)+offset < 0 || max(leaving, entering)+offset >= len(g.sounds) {
			continue
		}
		weight := 1 / (1 + math.Abs(float64(offset)+0.5)/2)
		sum += weight * g.sounds[leaving+offset].distance(&g.sounds[entering+offset])
		weights += weight
	}
	if (to-from)%phraseBars != 0 {
		return sum/weights + offPhraseCost
	}
	return sum / weights
}

// align finds a join's shift by sliding the onsets around one bar line over those around the other, which is finer than any one beat.
// It charges the join for whatever would still be heard as a stumble.
func (g *grid) align(from int, j *join) {
	j.shift = g.barTime(j.to) - g.barTime(from)
	if !g.steady {
		return
	}
	const reach, maxSlip = 150, 5 // steps
	leaving, entering := stepAt(g.barTime(from)), stepAt(g.barTime(j.to))
	before := max(min(reach, leaving, entering-maxSlip-1), 0)
	after := min(reach, len(g.strength)-leaving, len(g.strength)-entering-maxSlip-1)
	if entering <= maxSlip || after <= 0 {
		return
	}
	var matches [2*maxSlip + 3]float64
	for i := range matches {
		slid := g.strength[entering+i-maxSlip-1-before:]
		for n, value := range g.strength[leaving-before : leaving+after] {
			matches[i] += float64(value * slid[n])
		}
	}
	inner := matches[1 : len(matches)-1]
	top := 1 + slices.Index(inner, slices.Max(inner))
	slip := float64(top-maxSlip-1) + dsp.ParabolicPeak(matches[top-1], matches[top], matches[top+1])
	j.shift = lengthOfSteps(float64(entering-leaving) + slip)

	const tolerance, stumbleCost = 9 * mediatime.Millisecond, 1
	if stumble := g.stumble(from, *j).Over(tolerance); stumble > 1 {
		j.cost += stumbleCost * min(stumble, 2)
	} else {
		j.cost += stumbleCost * stumble * stumble / 8
	}
	// Where the downbeat itself is played off the pulse, the two share the difference.
	if late := g.barTime(j.to) - g.barTime(from) - j.shift; late.Abs() > tolerance {
		j.shift += min(max(late/2, -tolerance), tolerance)
	}
}

// stumble is the most by which a beat beside a join would come earlier or later than the one that it replaces.
func (g *grid) stumble(from int, j join) (most mediatime.Ticks) {
	leaving, entering := g.Downbeats[from], g.Downbeats[j.to]
	for offset := -1; offset <= 1 && max(leaving, entering)+offset < len(g.Times); offset++ {
		most = max(most, (g.Times[entering+offset] - g.Times[leaving+offset] - j.shift).Abs())
	}
	return most
}
