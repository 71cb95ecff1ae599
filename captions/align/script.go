package align

import (
	"context"
	"slices"

	"caskfilm/captions"
	"caskfilm/internal/fault"
	"caskfilm/media/mediatime"
	"caskfilm/media/phonetic"
	"caskfilm/media/speech"
)

// Aligned is a script as it was spoken.
type Aligned struct {
	Language speech.Language
	Lines    []captions.Line
	// Unsaid has the runs of words that were not heard, and Unscripted the stretches of sound that are not in the script.
	Unsaid     []Script
	Unscripted []mediatime.Range
}

// Align finds when each word of a script is said. It refuses a script that is not of this recording.
func (r Recording) Align(ctx context.Context, script Script, language speech.Language, progress func(float64)) (Aligned, error) {
	espeak, err := espeakProgram.Locate(ctx)
	if err != nil {
		return Aligned{}, err
	}
	var best []phonetic.Match
	tokens := tokensOf(script)
	for i, candidate := range likelyLanguages(language, tokens) {
		words, err := pronounce(ctx, espeak, candidate, tokens)
		if err != nil {
			return Aligned{}, err
		}
		script.markPassages(words)
		matches, err := phonetic.Align(ctx, r.frames, r.whole(), words, progress)
		if err != nil {
			return Aligned{}, err
		}
		if i == 0 || totalScore(matches) > totalScore(best) {
			best, language = matches, candidate
		}
	}
	if !script.isHeardIn(best) {
		return Aligned{}, fault.New(fault.BadMedia, "hardly any of the script is heard in the recording, taking it to be in the language %q; "+
			"check that it is this file's, and give language if it is in another", language)
	}
	return Aligned{Language: language, Lines: r.linesOf(script, best), Unsaid: script.unsaid(best), Unscripted: r.unscripted(best)}, nil
}

func pronounce(ctx context.Context, espeak string, language speech.Language, tokens []speech.Token) ([]phonetic.Word, error) {
	words, err := phonetic.Pronounce(ctx, espeak, language, tokens)
	for i := range words {
		words[i].Filler = captions.SoundsLikeFiller(tokens[i])
	}
	return words, err
}

// markPassages makes the asides optional, and lets a speaker go on from the start of any passage.
func (s Script) markPassages(words []phonetic.Word) {
	for from, to := 0, 1; from < len(s); from, to = to, to+1 {
		for to < len(s) && s[to].Passage == s[from].Passage {
			to++
		}
		words[from].OpensClause = true
		if s[from].Passage.Aside {
			words[from].Optional = to - from
		}
	}
}

func totalScore(matches []phonetic.Match) (total float64) {
	for _, match := range matches {
		if match.Word != phonetic.Unscripted {
			total += match.Score
		}
	}
	return total
}

// isHeardIn reports whether a fair part of the script is heard, or else the script accounts for most of the sound.
// A word or two of any text can be found in any speech, so only those in long runs count towards the first.
func (s Script) isHeardIn(matches []phonetic.Match) bool {
	const firmScore = 300
	var scripted, unscripted mediatime.Ticks
	firm := 0
	for from, to := 0, 1; from < len(matches); from, to = to, to+1 {
		if matches[from].Word == phonetic.Unscripted {
			unscripted += matches[from].Length()
			continue
		}
		for to < len(matches) && matches[to].Word == matches[to-1].Word+1 {
			to++
		}
		for _, match := range matches[from:to] {
			scripted += match.Length()
		}
		if totalScore(matches[from:to]) >= firmScore || to-from == len(s) {
			firm += to - from
		}
	}
	const plenty = 200 // words, which do not match by chance
	return 3*firm >= len(s) || firm > 0 && scripted > unscripted || firm >= plenty && 4*scripted > unscripted
}

// linesOf divides the words that were heard into sentences. A line also ends where the speaker changes or leaves the script.
func (r Recording) linesOf(script Script, matches []phonetic.Match) (lines []captions.Line) {
	matches = slices.DeleteFunc(slices.Clone(matches), func(m phonetic.Match) bool { return m.Word == phonetic.Unscripted })
	var words []speech.Word
	for i, match := range matches {
		word := script[match.Word]
		words = append(words, speech.Word{Token: word.Token, Range: match.Range, Attenuation: r.Attenuation(match.Range)})
		if i+1 < len(matches) && matches[i+1].Word > match.Word && script[matches[i+1].Word].Passage.Speaker == word.Passage.Speaker {
			continue
		}
		for _, sentence := range captions.Sentences(words) {
			lines = append(lines, captions.Line{Speaker: word.Passage.Speaker, Words: sentence})
		}
		words = nil
	}
	return lines
}

// unsaid returns the runs of words that were to be spoken, and are not heard.
func (s Script) unsaid(matches []phonetic.Match) (runs []Script) {
	heard := make([]bool, len(s))
	for _, match := range matches {
		if match.Word != phonetic.Unscripted {
			heard[match.Word] = true
		}
	}
	open := false
	for i, word := range s {
		switch {
		case heard[i]:
			open = false
		case word.Passage.Aside:
		case open:
			runs[len(runs)-1] = append(runs[len(runs)-1], word)
		default:
			runs, open = append(runs, Script{word}), true
		}
	}
	return runs
}

// unscripted returns the stretches between words that have more sound than a breath or a hesitation.
func (r Recording) unscripted(matches []phonetic.Match) (spans []mediatime.Range) {
	const shortest = 700 * mediatime.Millisecond
	for from, to := 0, 1; from < len(matches); from, to = to, to+1 {
		if matches[from].Word != phonetic.Unscripted {
			continue
		}
		for to < len(matches) && matches[to].Word == phonetic.Unscripted {
			to++
		}
		span, audible := r.Trim(mediatime.Range{Start: matches[from].Start, End: matches[to-1].End})
		if audible && span.Length() >= shortest {
			spans = append(spans, span)
		}
	}
	return spans
}
