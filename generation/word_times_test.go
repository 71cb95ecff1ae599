package generation_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"caskfilm/generation"
	"caskfilm/media/mediatime"
	"caskfilm/media/speech"
)

func stretch(from, to int) mediatime.Range {
	return mediatime.Range{Start: mediatime.Ticks(from) * mediatime.Millisecond, End: mediatime.Ticks(to) * mediatime.Millisecond}
}

func TestPausesFallAtPunctuation(t *testing.T) {
	// By length alone, the pause would come after "go".
	words := generation.EstimateWords(speech.Tokenise("Well now, go and see"), []mediatime.Range{stretch(200, 1000), stretch(1400, 2000)})
	pause := mediatime.Range{Start: words[1].End, End: words[2].Start}
	if words[0].Start != stretch(200, 0).Start || pause != stretch(1000, 1400) || words[4].End != stretch(0, 2000).End {
		t.Errorf("got %v", words)
	}
}

func TestEveryWordGetsATimeInOrderWhateverTheSound(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 60 {
		var text strings.Builder
		for range 1 + random.IntN(150) {
			text.WriteString([]string{"a ", "word, ", "stop. ", "1999 ", "— ", "日本語。"}[random.IntN(6)])
		}
		var stretches []mediatime.Range
		for at, count := 0, 1+random.IntN(12); len(stretches) < count; at += 3200 {
			stretches = append(stretches, stretch(at, at+10+random.IntN(3000)))
		}
		tokens := speech.Tokenise(text.String())
		words, at := generation.EstimateWords(tokens, stretches), mediatime.Ticks(0)
		for _, word := range words {
			if word.Start < at || word.End < word.Start {
				t.Fatalf("%v comes after %s", word, at)
			}
			at = word.End
		}
		if speech.Join(words) != speech.Join(tokens) || at != stretches[len(stretches)-1].End {
			t.Fatalf("%d words of %d end at %s, in %v", len(words), len(tokens), at, stretches)
		}
	}
}
