package typeset

import (
	"strings"
	"unicode"

	"github.com/rivo/uniseg"

	"caskfilm/media/speech"
)

// numberParts gives each character its letter and its word, and counts those. A space has the numbers of the letter before it.
func numberParts(text []rune) (parts []Part, letters, words int) {
	starts := speech.WordStarts(text)
	parts = make([]Part, 0, len(text))
	newWord, previous := true, rune(0)
	for rest, state := string(text), -1; rest != ""; {
		var cluster string
		cluster, rest, _, state = uniseg.FirstGraphemeClusterInString(rest, state)
		for len(starts) > 0 && starts[0] <= len(parts) {
			newWord, starts = true, starts[1:]
		}
		if first := text[len(parts)]; Visible(cluster) {
			letters++
			if newWord || startsUnspacedWord(previous, first) {
				words++
			}
			newWord, previous = false, first
		} else if strings.ContainsFunc(cluster, unicode.IsSpace) {
			newWord = true
		}
		for range cluster {
			parts = append(parts, Part{Letter: max(letters-1, 0), Word: max(words-1, 0)})
		}
	}
	return parts, letters, words
}

// startsUnspacedWord divides Chinese and Japanese without a dictionary: at each Chinese character, and where katakana start.
func startsUnspacedWord(previous, r rune) bool {
	const lengthMark = 'ー'
	inKatakana := unicode.Is(unicode.Katakana, previous) || previous == lengthMark
	opened := unicode.In(previous, unicode.Ps, unicode.Pi)
	return !opened && (unicode.Is(unicode.Han, r) || unicode.Is(unicode.Katakana, r) && !inKatakana || r == '「' || r == '『')
}
