package captions

import (
	"math"

	"github.com/rivo/uniseg"

	"caskfilm/internal/id"
	"caskfilm/media/burnin"
	"caskfilm/media/mediatime"
	"caskfilm/media/speech"
)

// What a viewer can take in.
const (
	// MaxReadingSpeed is in characters a second.
	MaxReadingSpeed = 21
	// MinDuration is the least time for a caption of several words.
	MinDuration = 700 * mediatime.Millisecond
	maxDuration = 7 * mediatime.Second
)

// wrapper divides words into captions, and captions into lines.
type wrapper struct {
	burnin.Wrap
	breaks map[id.Word]bool
	// width measures text, and maxWidth is what a line has, both in ems.
	width    func(string) float64
	maxWidth float64
}

// measuredText is some words with all that wrapping asks of each. It asks hundreds of times, so the answers are worked out once.
type measuredText struct {
	wrapper
	words   []speech.Word
	metrics []wordMetrics
	space   float64
}

type wordMetrics struct {
	ems, columns float64
	// breakAfter is the cost of ending a line or a caption with the word.
	breakAfter float64
	// characters and sentences count those of all the words so far.
	characters, sentences int
	// lines are the lengths of the lines that start with the word, for as many words as have been tried.
	lines []lineMetrics
}

type lineMetrics struct{ ems, columns, fill float64 }

func (w wrapper) measure(words []speech.Word) measuredText {
	m := measuredText{wrapper: w, words: words, metrics: make([]wordMetrics, len(words)), space: w.width(" ")}
	characters, sentences := 0, 0
	for i, word := range words {
		characters += uniseg.GraphemeClusterCount(word.Text)
		if !word.NoSpaceBefore {
			characters++
		}
		if word.EndsSentence() {
			sentences++
		}
		columns := float64(uniseg.StringWidth(word.Text))
		m.metrics[i] = wordMetrics{ems: w.width(word.Text), columns: columns, characters: characters, sentences: sentences}
		if i+1 < len(words) {
			m.metrics[i].breakAfter = w.breakCost(word, words[i+1])
		}
	}
	return m
}

// fill returns how much of a line some of the words take, by width or by characters, whichever is more.
func (m *measuredText) fill(from, to int) float64 {
	known := &m.metrics[from].lines
	for i := from + len(*known); i < to; i++ {
		var line lineMetrics
		if i > from {
			line = (*known)[i-from-1]
		}
		line.ems += m.metrics[i].ems
		line.columns += m.metrics[i].columns
		if i > from && !m.words[i].NoSpaceBefore {
			line.ems += m.space
			line.columns++
		}
		line.fill = max(line.ems/m.maxWidth, line.columns/float64(m.Characters))
		*known = append(*known, line)
	}
	return (*known)[to-from-1].fill
}

// optimalBreaks divides the things from first up to last into runs at the least cost, and returns where each run ends.
// A run that costs infinity cannot be made longer either.
func optimalBreaks(first, last int, cost func(from, to int) float64) (ends []int, total float64) {
	type choice struct {
		total float64
		next  int
	}
	best := make([]choice, last-first+1)
	for from := last - 1; from >= first; from-- {
		best[from-first] = choice{math.Inf(1), from + 1}
		for to := from + 1; to <= last; to++ {
			own := cost(from, to)
			if math.IsInf(own, 1) {
				break
			}
			if total := own + best[to-first].total; total < best[from-first].total {
				best[from-first] = choice{total, to}
			}
		}
	}
	for at := first; at < last; at = best[at-first].next {
		ends = append(ends, best[at-first].next)
	}
	return ends, best[0].total
}

// orphanCost counts against a word that is left by itself.
const orphanCost = 4

// lineEnds sets some of the words in as few lines as they fit in, of like lengths and broken where that reads well.
// It returns where the lines end, and how awkward they are. A word that is wider than a line has one to itself.
func (m *measuredText) lineEnds(first, last int) (ends []int, awkwardness float64) {
	const perLine, unevenness = 1000, 5
	whole := m.fill(first, last)
	if whole <= 1 {
		return []int{last}, 0
	}
	mean := whole / math.Ceil(whole)
	ends, total := optimalBreaks(first, last, func(from, to int) float64 {
		fill := m.fill(from, to)
		if fill > 1 && to-from > 1 {
			return math.Inf(1)
		}
		cost := perLine + unevenness*(fill-mean)*(fill-mean)
		if to-from == 1 && last-first > 3 {
			cost += orphanCost / 2
		}
		if to < last {
			cost += m.metrics[to-1].breakAfter / 2
		}
		return cost
	})
	return ends, total - perLine*float64(len(ends))
}

func (m *measuredText) lines(from, to int) (lines [][]speech.Word) {
	ends, _ := m.lineEnds(from, to)
	for _, end := range ends {
		lines = append(lines, m.words[from:end])
		from = end
	}
	return lines
}

func (w wrapper) breakCost(word, next speech.Word) float64 {
	const forbidden = 100
	if starts, forced := w.breaks[next.ID]; forced && !starts {
		return forbidden
	}
	return breakCost(word, next)
}

// captionEnds divides a passage, which may stay on screen until a time, and returns where each caption ends.
func (m *measuredText) captionEnds(until mediatime.Ticks) []int {
	// Each caption costs something, so that there are not more than the breaks are worth.
	const perCaption, hurry, emptiness, runningOn = 1.2, 3, 1.5, 1
	ends, _ := optimalBreaks(0, len(m.words), func(from, to int) float64 {
		count, start, end := to-from, m.words[from].Start, until
		if count > 1 && (count > m.Words || m.words[to-1].End-start > maxDuration || m.fill(from, to) > float64(m.Lines)) {
			return math.Inf(1)
		}
		lines, cost := m.lineEnds(from, to)
		if len(lines) > m.Lines {
			return math.Inf(1)
		}
		cost += perCaption
		if to < len(m.words) {
			cost += m.metrics[to-1].breakAfter
			end = m.words[to].Start
		}
		if count == 1 && m.Words > 1 && len(m.words) > 1 {
			cost += orphanCost
		}
		var before wordMetrics
		if from > 0 {
			before = m.metrics[from-1]
		}
		if count > 1 && m.metrics[to-2].sentences > before.sentences {
			cost += runningOn
		}
		characters := m.metrics[to-1].characters - before.characters
		if !m.words[from].NoSpaceBefore {
			characters-- // the space before it
		}
		needed := max(MinDuration, mediatime.Ticks(characters)*mediatime.Second/MaxReadingSpeed)
		spare := 1 - max(m.fill(from, to)/float64(m.Lines), float64(count)/float64(m.Words))
		return cost + hurry*max(1-(end-start).Over(needed), 0) + emptiness*spare*spare
	})
	return ends
}
