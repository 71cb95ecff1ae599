package captions

import (
	"slices"

	"caskfilm/internal/id"
	"caskfilm/media/mediatime"
	"caskfilm/media/speech"
)

// ScriptLines divides speech into the lines that are read and corrected. Each is a line of a transcript, or what an edit has left of one.
func ScriptLines(spoken []TimelineWord) (lines [][]TimelineWord) {
	const pause = 1500 * mediatime.Millisecond
	for from, to := 0, 1; from < len(spoken); from, to = to, to+1 {
		for ; to < len(spoken); to++ {
			word, next := spoken[to-1], spoken[to]
			again := word.JoinedClip != next.JoinedClip && next.Middle() <= word.Middle()
			if word.Line.ID != next.Line.ID || again || next.Span.Start-word.Span.End >= pause {
				break
			}
		}
		lines = append(lines, spoken[from:to])
	}
	return lines
}

// WordsToCorrect returns the words that a text corrects, given one of them. They are those of its line in a timeline's script,
// so that what was cut keeps its words, unless the text is nearer to the transcript's whole line.
func (r *Reader) WordsToCorrect(film id.Timeline, word WordRef, text string) []WordRef {
	tokens := speech.Tokenise(text)
	distance := func(refs []WordRef) int { return len(refs) - 2*len(commonWords(WordsOf(refs), tokens)) }
	meant := word.Line.Refs()
	for _, line := range slices.Backward(ScriptLines(r.Speech(film))) {
		if slices.ContainsFunc(line, func(s TimelineWord) bool { return s.ID == word.ID }) {
			if refs := RefsOf(line); distance(refs) <= distance(meant) {
				meant = refs
			}
		}
	}
	return meant
}

// RefsOf returns the stored words behind some speech.
func RefsOf(spoken []TimelineWord) []WordRef {
	refs := make([]WordRef, len(spoken))
	for i := range spoken {
		refs[i] = spoken[i].WordRef
	}
	return refs
}

// WordsOf returns copies of some stored words.
func WordsOf(refs []WordRef) []speech.Word {
	words := make([]speech.Word, len(refs))
	for i := range refs {
		words[i] = *refs[i].Word
	}
	return words
}
