// Package recognise turns a file's sound into words with times, through a program on this machine or a service that the person has set up.
package recognise

import (
	"context"
	"fmt"
	"os"
	"sort"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"caskfilm/captions"
	"caskfilm/internal/cache"
	"caskfilm/library/analysis"
	"caskfilm/library/decode"
	"caskfilm/media/mediatime"
	"caskfilm/media/speech"
)

// Recogniser hears one part of a recording.
type Recogniser interface {
	Info() Info
	// Recognise is given a 16 kHz mono WAV file, and the language if that is known. The times that it returns count from the file's start.
	Recognise(ctx context.Context, path string, language speech.Language) (Result, error)
}

// Info describes a recogniser.
type Info struct {
	Name string
	// Identity changes whenever the same sound could give other words.
	Identity string
	// Caveat says what not to trust in its words.
	Caveat string
	// Parts last at most Longest, and end at any silence of Pause. So many are heard at once.
	Longest, Pause mediatime.Ticks
	AtOnce         int
}

// Result is the words in some sound. A line is what the recogniser took for one utterance.
type Result struct {
	Language speech.Language
	Lines    []captions.Line
}

// version changes whenever the same answer from a recogniser would be read differently.
const version = 1

// Transcribe hears a whole file. It is sent in parts cut at pauses, and long silences are not sent at all.
// Each part is cached, so work that was stopped goes on where it was, and none is paid for twice.
func Transcribe(ctx context.Context, run analysis.Run, source *decode.Source, by Recogniser, language speech.Language) (Result, error) {
	const listening = 0.1 // of the progress
	levels, err := run.Part(0, listening).Levels(ctx, source)
	if err != nil {
		return Result{}, err
	}
	silences, err := run.Silences(ctx, source, 100*mediatime.Millisecond, nil)
	if err != nil {
		return Result{}, err
	}
	work, err := run.Cache.Begin()
	if err != nil {
		return Result{}, err
	}
	defer work.Close()
	about, sound := by.Info(), newRecording(ctx, source, work.Path("sound"))
	parts := splitAtPauses(source.Media.Duration, silences.Spans, about)
	heard := make([]Result, len(parts))
	var done atomic.Int64
	hear := func(ctx context.Context, i int) (err error) {
		heard[i], err = cache.Memo(run.Cache, cache.KeyOf("words", version, source.ID, about.Identity, language, parts[i]), func() (Result, error) {
			path := work.Path(fmt.Sprint(i, ".wav"))
			defer os.Remove(path)
			if err := sound.writeWAV(path, parts[i]); err != nil {
				return Result{}, err
			}
			return by.Recognise(ctx, path, language)
		})
		run.Part(listening, 1).Progress(float64(done.Add(1)) / float64(len(parts)))
		return err
	}
	// The language is settled by the first part with words, so that a short one later cannot be taken for another.
	next := 0
	for ; language == "" && next < min(len(parts), 3); next++ {
		if err := hear(ctx, next); err != nil {
			return Result{}, err
		} else if len(heard[next].Lines) > 0 {
			language = heard[next].Language
		}
	}
	hearing, ctx := errgroup.WithContext(ctx)
	hearing.SetLimit(about.AtOnce)
	for i := next; i < len(parts); i++ {
		hearing.Go(func() error { return hear(ctx, i) })
	}
	if err := hearing.Wait(); err != nil {
		return Result{}, err
	}
	all, ear := Result{Language: language}, newAligner(levels, silences.Spans)
	for i, part := range parts {
		all.Lines = append(all.Lines, ear.align(heard[i].Lines, part)...)
	}
	return all, nil
}

// splitAtPauses returns the parts of a recording that have sound, each with a little of the silence around it.
func splitAtPauses(length mediatime.Ticks, silences []mediatime.Range, about Info) (parts []mediatime.Range) {
	const margin = 300 * mediatime.Millisecond
	var skipped []mediatime.Range
	for _, silence := range silences {
		if silence.Length() == length {
			return nil
		} else if silence.Length() >= about.Pause {
			if silence.Start > 0 {
				silence.Start += margin
			}
			if silence.End < length {
				silence.End -= margin
			}
			skipped = append(skipped, silence)
		}
	}
	for _, part := range mediatime.Span(0, length).Without(skipped) {
		for part.Length() > about.Longest {
			late := mediatime.Span(part.Start+about.Longest/2, about.Longest/2)
			longest := mediatime.Span(late.End, 0)
			for _, silence := range silences[sort.Search(len(silences), func(i int) bool { return silences[i].End > late.Start }):] {
				if silence = silence.Intersect(late); silence.Empty() {
					break
				} else if silence.Length() > longest.Length() {
					longest = silence
				}
			}
			cut := (longest.Start + longest.End) / 2
			parts, part.Start = append(parts, mediatime.Range{Start: part.Start, End: cut}), cut
		}
		parts = append(parts, part)
	}
	return parts
}
