package align

import (
	"context"
	"slices"
	"sort"

	"caskfilm/media/mediatime"
	"caskfilm/media/phonetic"
	"caskfilm/media/speech"
)

// Refiner moves the edges of a transcript's words to where they are heard.
type Refiner struct {
	Recording
	// Words are all of a recording's, in order of time. They are changed in place.
	Words    []speech.Word
	Language speech.Language
}

// window is some words in a row, by their indexes.
type window struct{ from, to int }

// Refine aligns the words around some others, which are given by their indexes in ascending order.
// Where they cannot be followed, or eSpeak cannot say how they sound, they only lose the silence at their ends.
func (r Refiner) Refine(ctx context.Context, around []int) error {
	windows := r.windowsAround(around)
	var tokens []speech.Token
	for _, w := range windows {
		tokens = append(tokens, tokensOf(r.Words[w.from:w.to])...)
	}
	script := r.tryPronounce(ctx, tokens)
	for _, w := range windows {
		var heard []mediatime.Range
		if script != nil {
			matches, err := phonetic.Align(ctx, r.frames, r.spanOf(w), script[:w.to-w.from], func(float64) {})
			if err != nil {
				return err
			}
			heard, script = r.plausibleTimes(w, matches), script[w.to-w.from:]
		}
		r.retime(w, heard)
	}
	return ctx.Err()
}

// tryPronounce returns nil where eSpeak is missing, or lacks the language.
func (r Refiner) tryPronounce(ctx context.Context, tokens []speech.Token) []phonetic.Word {
	espeak, err := espeakProgram.Locate(ctx)
	if err != nil || len(tokens) == 0 {
		return nil
	}
	script, _ := pronounce(ctx, espeak, likelyLanguages(r.Language, tokensOf(r.Words))[0], tokens)
	return script
}

// windowsAround gives each word some neighbours, short of any long pause, and joins the windows that overlap.
func (r Refiner) windowsAround(indexes []int) (windows []window) {
	const neighbours, longPause = 6, 3 * mediatime.Second
	follows := func(i int) bool { return r.Words[i].Start-r.Words[i-1].End < longPause }
	for _, i := range indexes {
		w := window{from: i, to: i + 1}
		for w.from > max(i-neighbours, 0) && follows(w.from) {
			w.from--
		}
		for w.to < min(i+1+neighbours, len(r.Words)) && follows(w.to) {
			w.to++
		}
		if last := len(windows) - 1; last >= 0 && w.from < windows[last].to {
			windows[last].to = w.to
		} else {
			windows = append(windows, w)
		}
	}
	return windows
}

// maxError is how far out a recogniser's times, or those estimated from a subtitle's, are taken to be.
const maxError = 800 * mediatime.Millisecond

func (r Refiner) spanOf(w window) mediatime.Range {
	return mediatime.Range{Start: r.Words[w.from].Start - maxError, End: r.Words[w.to-1].End + maxError}
}

// plausibleTimes returns when each word of a window is heard, or nil unless all are, in order and near where they were thought to be.
func (r Refiner) plausibleTimes(w window, matches []phonetic.Match) (times []mediatime.Range) {
	const minScore = 0.5 // for each frame
	var length mediatime.Ticks
	for _, match := range matches {
		if match.Word == phonetic.Unscripted {
			continue
		}
		was := r.Words[w.from+match.Word]
		if match.Word != len(times) || match.Start > was.End+maxError || match.End < was.Start-maxError {
			return nil
		}
		times, length = append(times, match.Range), length+match.Length()
	}
	if len(times) < w.to-w.from || totalScore(matches) < minScore*length.Over(phonetic.Step) {
		return nil
	}
	return times
}

// retime gives a window's words the times at which they were heard, if any, and keeps the words outside it clear of them.
func (r Refiner) retime(w window, heard []mediatime.Range) {
	const tolerance, shortest = 2 * phonetic.Step, 3 * phonetic.Step
	times, moved := make([]mediatime.Range, w.to-w.from), false
	for i, word := range r.Words[w.from:w.to] {
		times[i] = word.Range
		if heard != nil {
			times[i] = heard[i]
		}
		times[i], _ = r.Trim(times[i])
		moved = moved || (times[i].Start-word.Start).Abs() > tolerance || (times[i].End-word.End).Abs() > tolerance
	}
	if !moved {
		return
	}
	for i, span := range times {
		r.Words[w.from+i].Range = span
	}
	if heard == nil {
		return
	}
	for i := w.from - 1; i >= 0 && r.Words[i].End > r.Words[i+1].Start; i-- {
		r.Words[i].End = r.Words[i+1].Start
		r.Words[i].Start = max(min(r.Words[i].Start, r.Words[i].End-shortest), 0)
	}
	for i := w.to; i < len(r.Words) && r.Words[i].Start < r.Words[i-1].End; i++ {
		r.Words[i].Start = r.Words[i-1].End
		r.Words[i].End = max(r.Words[i].End, r.Words[i].Start+shortest)
	}
}

// BesideHeldSounds returns the indexes of the words on either side of each held sound. One may have been stretched over an "um".
func (r Refiner) BesideHeldSounds() (indexes []int) {
	for _, held := range phonetic.HeldSounds(r.frames, r.whole()) {
		next := sort.Search(len(r.Words), func(i int) bool { return r.Words[i].Middle() >= held.Start })
		indexes = append(indexes, max(next-1, 0), min(next, len(r.Words)-1))
	}
	return slices.Compact(indexes)
}

// HesitationsAfter finds those between a word and the next. An index of -1 stands for the start of the recording.
// They lie close to a word, or they would be taken out of music and other people's talk.
func (r Refiner) HesitationsAfter(i int) []mediatime.Range {
	const reach = 2500 * mediatime.Millisecond
	gap := r.whole()
	if i >= 0 {
		gap.Start = r.Words[i].End
	}
	if i+1 < len(r.Words) {
		gap.End = r.Words[i+1].Start
	}
	return slices.DeleteFunc(phonetic.Hesitations(r.frames, gap), func(sound mediatime.Range) bool {
		return (i < 0 || sound.Start > gap.Start+reach) && (i+1 == len(r.Words) || sound.End < gap.End-reach)
	})
}
