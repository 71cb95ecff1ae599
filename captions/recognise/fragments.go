package recognise

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"caskfilm/captions"
	"caskfilm/media/mediatime"
	"caskfilm/media/speech"
)

// fragment is a stretch of running text with its time. It may be several words, or part of a word or even of a character.
type fragment struct {
	text        string
	span        mediatime.Range
	timed       bool
	uncertainty uint8
	speaker     string
}

func textOf(fragments []fragment) string {
	var text strings.Builder
	for _, f := range fragments {
		text.WriteString(f.text)
	}
	return text.String()
}

func plain(text string) string { return speech.Token{Text: text}.Plain() }

// fillTimes gives fragments that have no time, as WhisperX leaves numbers, what lies between their neighbours or the span's ends.
func fillTimes(fragments []fragment, span mediatime.Range) {
	for from, to := 0, 0; from < len(fragments); from = to + 1 {
		var tokens []speech.Token
		for to = from; to < len(fragments) && !fragments[to].timed; to++ {
			tokens = append(tokens, speech.Token{Text: fragments[to].text})
		}
		gap := span
		if from > 0 {
			gap.Start = fragments[from-1].span.End
		}
		if to < len(fragments) {
			gap.End = fragments[to].span.Start
		}
		if gap.Empty() && from == 0 {
			gap.Start = gap.End
		}
		gap.End = max(gap.Start, gap.End)
		for i, word := range speech.Spread(tokens, gap) {
			fragments[from+i].span = word.Range
		}
	}
}

// applySpelling shares a text out among words that have the same letters, but may lack its spaces and punctuation.
func applySpelling(words []fragment, text string) (fragments []fragment, ok bool) {
	if plain(textOf(words)) != plain(text) || !utf8.ValidString(textOf(words)+text) {
		return nil, false
	}
	closes := func(r rune) bool { return unicode.IsPunct(r) && !unicode.In(r, unicode.Ps, unicode.Pi) }
	for _, word := range words {
		rest := text
		for wanted := utf8.RuneCountInString(plain(word.text)); wanted > 0; {
			_, size := utf8.DecodeRuneInString(rest)
			wanted -= utf8.RuneCountInString(plain(rest[:size]))
			rest = rest[size:]
		}
		if len(rest) < len(text) {
			rest = strings.TrimLeftFunc(rest, closes)
			word.text, text = text[:len(text)-len(rest)], rest
			fragments = append(fragments, word)
		}
	}
	if len(fragments) > 0 {
		fragments[len(fragments)-1].text += text
	}
	return fragments, len(fragments) > 0
}

// addSpaces makes running text of whole words.
func addSpaces(words []fragment) []fragment {
	words = slices.Clone(words)
	for i := 1; i < len(words); i++ {
		before, _ := utf8.DecodeLastRuneInString(plain(words[i-1].text))
		first, _ := utf8.DecodeRuneInString(words[i].text)
		if glued := speech.Unspaced(before) && (speech.Unspaced(first) || unicode.IsPunct(first)); !glued && first != ' ' {
			words[i].text = " " + words[i].text
		}
	}
	return words
}

// linesOf makes a line of each speaker's turn in some fragments.
func linesOf(fragments []fragment, speaker string) (lines []captions.Line) {
	for from, to := 0, 1; from < len(fragments); from, to = to, to+1 {
		speaker = cmp.Or(fragments[from].speaker, speaker)
		for to < len(fragments) && cmp.Or(fragments[to].speaker, speaker) == speaker {
			to++
		}
		lines = append(lines, captions.Line{Speaker: speaker, Words: wordsOf(fragments[from:to])})
	}
	return lines
}

// wordsOf divides the running text of some fragments into words, each with the time of the fragments that its bytes came from.
func wordsOf(fragments []fragment) (words []speech.Word) {
	text, owners := joinWithOwners(fragments)
	time := func(at, edge int) mediatime.Ticks {
		from, _ := slices.BinarySearch(owners, owners[at])
		to, _ := slices.BinarySearch(owners, owners[at]+1)
		// The spaces around a fragment take none of its time.
		own := text[from:to]
		from, to = to-len(strings.TrimLeftFunc(own, unicode.IsSpace)), from+len(strings.TrimRightFunc(own, unicode.IsSpace))
		span, bytes := fragments[owners[at]].span, max(to-from, 1)
		return span.Start + max(span.Length(), 0).Scaled(mediatime.Ticks(min(max(at+edge-from, 0), bytes)), mediatime.Ticks(bytes))
	}
	at := 0
	for _, token := range speech.Tokenise(text) {
		from := -1
		for field := range strings.SplitSeq(token.Text, " ") { // French punctuation may follow any space
			at += max(strings.Index(text[at:], field), 0)
			if from < 0 {
				from = min(at, len(text)-1)
			}
			at = min(at+len(field), len(text))
		}
		word := speech.Word{Token: token, Range: mediatime.Between(time(from, 0), time(at-1, 1))}
		for _, f := range fragments[owners[from] : owners[at-1]+1] {
			word.Uncertainty = max(word.Uncertainty, f.uncertainty)
		}
		words = append(words, word)
	}
	return words
}

// joinWithOwners joins fragments as valid, composed text, and says which of them each of its bytes came from.
func joinWithOwners(fragments []fragment) (_ string, owners []int) {
	var sources []int
	for i, f := range fragments {
		sources = append(sources, slices.Repeat([]int{i}, len(f.text))...)
	}
	var text strings.Builder
	for raw := textOf(fragments); raw != ""; {
		size := max(norm.NFC.NextBoundaryInString(raw, true), 1)
		composed := norm.NFC.String(strings.ToValidUTF8(raw[:size], ""))
		text.WriteString(composed)
		for i := range len(composed) {
			owners = append(owners, sources[min(i, size-1)])
		}
		raw, sources = raw[size:], sources[size:]
	}
	return text.String(), owners
}
