package phonetic

import (
	"context"
	"slices"

	"caskfilm/media/mediatime"
)

// Word is a word of a script, as it should sound.
type Word struct {
	Phones []Phone
	// Loose words may be said in some other way, as 1984 may. They match any speech of about their length.
	Loose bool
	// Filler words match any held sound, since one person's "uh" is another's "um".
	Filler bool
	// OpensClause marks where a speaker who has skipped ahead is likely to go on.
	OpensClause bool
	// Optional is how many words, from this one on, may be left unsaid as a whole.
	Optional int
}

// Match is a word where it is heard.
type Match struct {
	// Word is its index in the script, or Unscripted.
	Word int
	mediatime.Range
	// Score is above 0 as far as the sound is more like this word than like speech at large.
	Score float64
}

// Unscripted stands for sound that is no word of the script.
const Unscripted = -1

// Align finds a script's words in a span of a recording, and lists them as they are heard.
// A word that is skipped is missing, and one that is said again comes again.
// Time grows with the span alone, since only the words near the speaker's place are tried.
func Align(ctx context.Context, frames []Frame, span mediatime.Range, script []Word, progress func(float64)) ([]Match, error) {
	from, to := stepsOf(span, frames)
	scorer, search := scorer{model: loadModel()}, newSearch(script, from)
	held := HeldSounds(frames, span) // each may be a pause, so that no word is stretched over an "um"
	var heard scores
	for start := from; start < to; start += blockSize {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		for i, feature := range featuresOf(frames, start, min(start+blockSize, to)) {
			at := mediatime.Ticks(start+i) * Step
			for len(held) > 0 && held[0].End <= at {
				held = held[1:]
			}
			scorer.score(&feature, &heard)
			search.advance(start+i, &heard, feature.quiet, len(held) > 0 && held[0].Contains(at))
		}
		progress(float64(start-from) / float64(to-from))
	}
	var matches []Match
	for step := search.finish(to); step != nil; step = step.previous {
		matches = append(matches, Match{Word: step.word, Range: spanOf(step.start, step.end), Score: step.gain})
	}
	slices.Reverse(matches)
	return matches, nil
}

// stepsOf returns the indexes of the frames in a span.
func stepsOf(span mediatime.Range, frames []Frame) (from, to int) {
	return min(max(int(span.Start/Step), 0), len(frames)), min(max(int(span.End/Step), 0), len(frames))
}

func spanOf(from, to int) mediatime.Range {
	return mediatime.Range{Start: mediatime.Ticks(from) * Step, End: mediatime.Ticks(to) * Step}
}
