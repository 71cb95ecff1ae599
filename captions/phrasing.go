package captions

import (
	"slices"
	"strings"

	"caskfilm/media/mediatime"
	"caskfilm/media/speech"
)

var (
	// functionWords belong with the next word: articles, prepositions and the like, in the commonest languages.
	functionWords = strings.Fields("a an the of to in on at for with from by my your his her our their its and or but very mr mrs ms dr i " +
		"el la los las un una de del y le les une des du et der die das ein eine und 的 在 和")
	// conjunctions start a clause.
	conjunctions = strings.Fields("and but or so because that which who when while if although though before after until than")
)

// breakCost says how badly it reads to end a line or a caption between two words.
func breakCost(word, next speech.Word) float64 {
	cost := 2.0
	switch {
	case word.EndsSentence():
		return 0
	case word.EndsClause():
		return 0.3
	case slices.Contains(functionWords, word.Plain()):
		cost = 5
	case slices.Contains(conjunctions, next.Plain()):
		cost = 0.9
	case slices.Contains(functionWords, next.Plain()):
		cost = 1.4
	}
	const commaPause = 400 * mediatime.Millisecond // a pause this long is as good as a comma
	return cost + (0.3-cost)*min(max((next.Start-word.End).Over(commaPause), 0), 1)
}

// Sentences divides one speaker's words into lines.
func Sentences(words []speech.Word) (lines [][]speech.Word) {
	const pause, targetWords, maxWords = 800 * mediatime.Millisecond, 16, 32
	from := 0
	for i, word := range words {
		count := i + 1 - from
		mustEnd := i+1 == len(words) || word.EndsSentence() || words[i+1].Start-word.End >= pause || count >= maxWords
		if mustEnd || count >= targetWords && breakCost(word, words[i+1]) < 1 {
			lines = append(lines, words[from:i+1])
			from = i + 1
		}
	}
	return lines
}
