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

// Recogniser turns the speech in one part of a recording into words.
type Recogniser interface {
	Info() Info
	// Recognise is given a 16 kHz mono WAV file, and the language if that is known. The times that it returns count from the file's start.
	Recognise(ctx context.Context, path string, language speech.Language) (Result, error)
}

// Info describes a recogniser. Its JSON is part of what a quote seals.
type Info struct {
	Name string
	// Identity changes whenever the same sound could give other words.
	Identity string
	// Caveat says what not to trust in its words.
	Caveat string
	// A part lasts at most MaxPart, and ends at any silence of MaxPause.
	MaxPart  mediatime.Ticks `json:"Longest"`
	MaxPause mediatime.Ticks `json:"Pause"`
	// Workers is how many parts it is given at once.
	Workers int `json:"AtOnce"`
}

// Result is the words in some sound. A line is what the recogniser took for one utterance.
type Result struct {
	Language speech.Language
	Lines    []captions.Line
}

// version changes whenever the same answer from a recogniser would be read differently.
const version = 1

// Transcribe finds the words of a whole file. It is sent in parts cut at pauses, and long silences are not sent at all.
// Each part is cached, so work that was stopped goes on where it was, and none is paid for twice.
func Transcribe(
	ctx context.Context, run analysis.Run, source *decode.Source, recogniser Recogniser, language speech.Language,
) (Result, error) {
	const levelsShare = 0.1 // of the progress
	fitter, err := NewFitter(ctx, run.Part(0, levelsShare), source)
	if err != nil {
		return Result{}, err
	}
	work, err := run.Cache.Begin()
	if err != nil {
		return Result{}, err
	}
	defer work.Close()
	info := recogniser.Info()
	sound := newRecording(ctx, source, work.Path("sound"))
	parts := splitAtPauses(source.Media.Duration, fitter.silences, info)
	results := make([]Result, len(parts))
	var done atomic.Int64
	recognisePart := func(ctx context.Context, i int) (err error) {
		key := cache.KeyOf("words", version, source.ID, info.Identity, language, parts[i])
		results[i], err = cache.Memo(run.Cache, key, func() (Result, error) {
			path := work.Path(fmt.Sprint(i, ".wav"))
			defer os.Remove(path)
			if err := sound.writeWAV(path, parts[i]); err != nil {
				return Result{}, err
			}
			return recogniser.Recognise(ctx, path, language)
		})
		run.Part(levelsShare, 1).Progress(float64(done.Add(1)) / float64(len(parts)))
		return err
	}
	// The language is settled by the first part with words, so that a short one later cannot be taken for another.
	next := 0
	for ; language == "" && next < min(len(parts), 3); next++ {
		if err := recognisePart(ctx, next); err != nil {
			return Result{}, err
		}
		if len(results[next].Lines) > 0 {
			language = results[next].Language
		}
	}
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(info.Workers)
	for i := next; i < len(parts); i++ {
		group.Go(func() error { return recognisePart(ctx, i) })
	}
	if err := group.Wait(); err != nil {
		return Result{}, err
	}
	all := Result{Language: language}
	for i, part := range parts {
		all.Lines = append(all.Lines, fitter.fit(results[i].Lines, part)...)
	}
	return all, nil
}

// splitAtPauses returns the parts of a recording that have sound, each with a little of the silence around it.
func splitAtPauses(length mediatime.Ticks, silences []mediatime.Range, info Info) (parts []mediatime.Range) {
	const margin = 300 * mediatime.Millisecond
	var skipped []mediatime.Range
	for _, silence := range silences {
		if silence.Length() == length {
			return nil
		}
		if silence.Length() >= info.MaxPause {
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
		for part.Length() > info.MaxPart {
			late := mediatime.Span(part.Start+info.MaxPart/2, info.MaxPart/2)
			longest := mediatime.Span(late.End, 0)
			for _, silence := range silences[sort.Search(len(silences), func(i int) bool { return silences[i].End > late.Start }):] {
				silence = silence.Intersect(late)
				if silence.Empty() {
					break
				}
				if silence.Length() > longest.Length() {
					longest = silence
				}
			}
			cut := (longest.Start + longest.End) / 2
			parts = append(parts, mediatime.Range{Start: part.Start, End: cut})
			part.Start = cut
		}
		parts = append(parts, part)
	}
	return parts
}
