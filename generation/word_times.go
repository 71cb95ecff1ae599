package generation

import (
	"math"
	"slices"
	"unicode"
	"unicode/utf8"

	"github.com/rivo/uniseg"

	"caskfilm/media/mediatime"
	"caskfilm/media/speech"
)

// MinPause is longer than the silence inside a word, as before a p or a t.
const MinPause = 110 * mediatime.Millisecond

// EstimateWords times a text that is known to be said in some stretches of sound. It finds between which words each pause falls,
// by their punctuation and by how long they should take, and shares each phrase out by the words' spelling.
func EstimateWords(tokens []speech.Token, stretches []mediatime.Range) (words []speech.Word) {
	if len(stretches) == 0 {
		return nil
	}
	a := newAligner(tokens, stretches)
	for _, p := range a.phrases() {
		span := mediatime.Range{Start: stretches[p.from.stretch].Start, End: stretches[p.to.stretch-1].End}
		at := func(word int) mediatime.Ticks {
			share := (a.weight[word] - a.weight[p.from.word]) / (a.weight[p.to.word] - a.weight[p.from.word])
			return (span.Start + mediatime.Ticks(share*float64(span.Length()))).Floor(mediatime.Millisecond)
		}
		for i := p.from.word; i < p.to.word; i++ {
			words = append(words, speech.Word{Token: tokens[i], Range: mediatime.Range{Start: at(i), End: at(i + 1)}})
		}
	}
	return words
}

// aligner holds running totals, so that any phrase is judged at once.
type aligner struct {
	tokens []speech.Token
	// By word.
	weight, sentences []float64
	// By stretch, in seconds.
	sound, silence []float64
}

func punctuated(token speech.Token) bool {
	last, _ := utf8.DecodeLastRuneInString(token.Text)
	return unicode.IsPunct(last)
}

// weightOf is in letters. A digit is a word, and a word before a pause is drawn out.
func weightOf(token speech.Token) float64 {
	weight := 1.0
	for _, r := range token.Text {
		if unicode.IsNumber(r) || unicode.IsSymbol(r) || r == '%' {
			weight += 4.5
		} else if unicode.IsLetter(r) {
			weight += float64(uniseg.StringWidth(string(r)))
		}
	}
	if punctuated(token) {
		weight += 2
	}
	return weight
}

func newAligner(tokens []speech.Token, stretches []mediatime.Range) aligner {
	a := aligner{tokens: tokens, weight: []float64{0}, sentences: []float64{0}, sound: []float64{0}, silence: []float64{0}}
	for i, token := range tokens {
		a.weight = append(a.weight, a.weight[i]+weightOf(token))
		a.sentences = append(a.sentences, a.sentences[i])
		if token.EndsSentence() {
			a.sentences[i+1]++
		}
	}
	for i, stretch := range stretches {
		pause := stretches[min(i+1, len(stretches)-1)].Start - stretch.End
		a.sound = append(a.sound, a.sound[i]+stretch.Length().Over(mediatime.Second))
		a.silence = append(a.silence, a.silence[i]+max(pause, 0).Over(mediatime.Second))
	}
	return a
}

// boundary is a place between words that is also between stretches.
type boundary struct{ word, stretch int }

type phrase struct{ from, to boundary }

// cost says how unlikely it is that some words are said in some stretches.
func (a aligner) cost(p phrase) float64 {
	const variance, pauseInside, runOn, pauseUnmarked = 0.03, 25, 4, 5
	expected := (a.weight[p.to.word] - a.weight[p.from.word]) / a.weight[len(a.tokens)] * a.sound[len(a.sound)-1]
	off := a.sound[p.to.stretch] - a.sound[p.from.stretch] - expected
	silence := a.silence[p.to.stretch-1] - a.silence[p.from.stretch]
	sentenceEnds := a.sentences[p.to.word-1] - a.sentences[p.from.word]
	cost := off*off/(variance*(expected+0.3)) + pauseInside*silence + runOn*sentenceEnds
	if !punctuated(a.tokens[p.to.word-1]) {
		cost += pauseUnmarked
	}
	return cost
}

// phrases returns the cheapest alignment that a beam search finds, or all as one phrase if there is none.
func (a aligner) phrases() (phrases []phrase) {
	const maxWords, maxStretches, beam = 80, 4, 150
	type way struct {
		cost float64
		from boundary
	}
	end := boundary{len(a.tokens), len(a.sound) - 1}
	ways := make([]map[int]way, end.stretch+1) // by stretch, then word
	for i := range ways {
		ways[i] = map[int]way{}
	}
	ways[0][0] = way{}
	for stretch := range end.stretch {
		best := math.Inf(1)
		for _, way := range ways[stretch] {
			best = min(best, way.cost)
		}
		for word := range end.word {
			sofar, reached := ways[stretch][word]
			if !reached || sofar.cost > best+beam {
				continue
			}
			for to := (boundary{stretch: stretch + 1}); to.stretch <= min(stretch+maxStretches, end.stretch); to.stretch++ {
				for to.word = word + 1; to.word <= min(word+maxWords, end.word); to.word++ {
					from := boundary{word: word, stretch: stretch}
					next := way{cost: sofar.cost + a.cost(phrase{from, to}), from: from}
					if known, ok := ways[to.stretch][to.word]; !ok || next.cost < known.cost {
						ways[to.stretch][to.word] = next
					}
				}
			}
		}
	}
	if _, reached := ways[end.stretch][end.word]; !reached {
		return []phrase{{boundary{}, end}}
	}
	for at := end; at != (boundary{}); at = ways[at.stretch][at.word].from {
		phrases = append(phrases, phrase{ways[at.stretch][at.word].from, at})
	}
	slices.Reverse(phrases)
	return phrases
}
