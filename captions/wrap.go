package captions

import (
	"math"
	"slices"

	"github.com/rivo/uniseg"

	"caskfilm/internal/id"
	"caskfilm/media/burnin"
	"caskfilm/media/mediatime"
	"caskfilm/media/speech"
)

// What a viewer can take in.
const (
	// FastestReading is in characters a second.
	FastestReading = 21
	// ShortestShowing is the least time for a caption of several words.
	ShortestShowing = 700 * mediatime.Millisecond
	longestShowing  = 7 * mediatime.Second
)

// wrapper divides words into captions, and captions into lines.
type wrapper struct {
	burnin.Wrap
	breaks map[id.Word]bool
	// width measures text, and room is what a line has, both in ems.
	width func(string) float64
	room  float64
}

// fill returns how much of a line some words take, by width or by characters, whichever is more.
func (w wrapper) fill(words []speech.Word) float64 {
	var ems, characters float64
	for i, word := range words {
		if ems, characters = ems+w.width(word.Text), characters+float64(uniseg.StringWidth(word.Text)); i > 0 && !word.Glued {
			ems, characters = ems+w.width(" "), characters+1
		}
	}
	return max(ems/w.room, characters/float64(w.Characters))
}

// cheapest divides so many things into runs at the least cost, and returns where each run ends. A run that costs infinity cannot be made longer either.
func cheapest(count int, cost func(from, to int) float64) (ends []int, total float64) {
	totals, next := make([]float64, count+1), make([]int, count)
	for from := count - 1; from >= 0; from-- {
		totals[from], next[from] = math.Inf(1), from+1
		for to := from + 1; to <= count; to++ {
			own := cost(from, to)
			if math.IsInf(own, 1) {
				break
			} else if own+totals[to] < totals[from] {
				totals[from], next[from] = own+totals[to], to
			}
		}
	}
	for at := 0; at < count; at = next[at] {
		ends = append(ends, next[at])
	}
	return ends, totals[0]
}

// stranding counts against a word that is left by itself.
const stranding = 4

// lines sets words in as few lines as they fit in, of like lengths and broken where that reads well. It returns them and how awkward they are.
// A word that is wider than a line has one to itself.
func (w wrapper) lines(words []speech.Word) (lines [][]speech.Word, awkwardness float64) {
	const perLine, unevenness = 1000, 5
	if w.fill(words) <= 1 {
		return [][]speech.Word{words}, 0
	}
	mean := w.fill(words) / math.Ceil(w.fill(words))
	ends, total := cheapest(len(words), func(from, to int) float64 {
		fill := w.fill(words[from:to])
		if fill > 1 && to-from > 1 {
			return math.Inf(1)
		}
		cost := perLine + unevenness*(fill-mean)*(fill-mean)
		if to-from == 1 && len(words) > 3 {
			cost += stranding / 2
		}
		if to < len(words) {
			cost += w.breakCost(words[to-1], words[to]) / 2
		}
		return cost
	})
	from := 0
	for _, to := range ends {
		lines, from = append(lines, words[from:to]), to
	}
	return lines, total - perLine*float64(len(lines))
}

func (w wrapper) breakCost(word, next speech.Word) float64 {
	const forbidden = 100
	if starts, told := w.breaks[next.ID]; told && !starts {
		return forbidden
	}
	return breakCost(word, next)
}

// captions divides a passage, which may stay on screen until a time, and returns where each caption ends.
func (w wrapper) captions(words []speech.Word, until mediatime.Ticks) []int {
	// Each caption costs something, so that there are not more than the breaks are worth.
	const perCaption, hurry, emptiness, runningOn = 1.2, 3, 1.5, 1
	ends, _ := cheapest(len(words), func(from, to int) float64 {
		own, end := words[from:to], until
		if len(own) > 1 && (len(own) > w.Words || own[len(own)-1].End-own[0].Start > longestShowing || w.fill(own) > float64(w.Lines)) {
			return math.Inf(1)
		}
		lines, cost := w.lines(own)
		if len(lines) > w.Lines {
			return math.Inf(1)
		}
		if cost += perCaption; to < len(words) {
			cost, end = cost+w.breakCost(words[to-1], words[to]), words[to].Start
		}
		if len(own) == 1 && w.Words > 1 && len(words) > 1 {
			cost += stranding
		}
		if slices.ContainsFunc(own[:len(own)-1], func(word speech.Word) bool { return word.EndsSentence() }) {
			cost += runningOn
		}
		needed := max(ShortestShowing, mediatime.Ticks(uniseg.GraphemeClusterCount(speech.Join(own)))*mediatime.Second/FastestReading)
		spare := 1 - max(w.fill(own)/float64(w.Lines), float64(len(own))/float64(w.Words))
		return cost + hurry*max(1-(end-own[0].Start).Over(needed), 0) + emptiness*spare*spare
	})
	return ends
}
