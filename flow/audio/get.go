package audio

import (
	"cmp"
	"context"
	"math"
	"slices"

	"caskfilm/common/analyses"
	"caskfilm/engine/session"
	"caskfilm/flow/compile"
	"caskfilm/flow/edit"
	"caskfilm/flow/model"
	"caskfilm/internal/fault"
	"caskfilm/library/analysis"
	"caskfilm/media/mediatime"
)

// GetArgs is a stretch of the composition, and a page of its tracks.
type GetArgs struct {
	edit.RangeArg
	session.Page
}

// Soundtrack is the sound of a stretch, in the composition's time.
type Soundtrack struct {
	Tracks []edit.Sound `json:"tracks"`
	session.Paging
	Tempo *edit.Tempo `json:"tempo,omitempty"`
	Grid
	Words []Word `json:"words,omitempty"`
	// NextStart is where to read on from, if the beats or the words did not all fit.
	NextStart edit.Seconds       `json:"next_start,omitempty"`
	Loudness  *analyses.Loudness `json:"loudness,omitempty"`
	// The job's result is the loudness, if that took too long to measure.
	session.Pending
	session.Remarks
}

// Grid is the times of some beats and bars, with the number of the first of each.
type Grid struct {
	FirstBeat int            `json:"first_beat,omitempty"`
	Beats     []edit.Seconds `json:"beats,omitempty"`
	FirstBar  int            `json:"first_bar,omitempty"`
	Bars      []edit.Seconds `json:"bars,omitempty"`
}

// Word is a spoken word.
type Word struct {
	Text  string       `json:"text"`
	Start edit.Seconds `json:"start"`
	End   edit.Seconds `json:"end"`
}

// These keep an answer under its limit.
const maxTracks, maxBeats, maxWords = 25, 300, 200

// Get reads the sound.
func Get(ctx context.Context, c edit.Call, args GetArgs) (got Soundtrack, err error) {
	v, err := c.View()
	if err != nil {
		return got, err
	}
	span, err := v.Range(args.RangeArg, v.Whole())
	if err != nil {
		return got, err
	}
	tracks := slices.DeleteFunc(slices.Collect(v.Sounds.Values()), func(sound model.Sound) bool {
		return args.RangeArg != edit.RangeArg{} && !v.Playback(sound).Span.Overlaps(span)
	})
	args.Limit = min(cmp.Or(args.Limit, maxTracks), maxTracks)
	got.Tracks, got.Paging = session.PageOf(tracks, args.Page, v.ShowSound)
	got.listMoments(v, tracks, span)
	return got, got.measure(ctx, c, v, span.Intersect(v.Whole()))
}

// listMoments lists the beats and the words, up to where the first of those lists is full.
func (got *Soundtrack) listMoments(v edit.View, tracks []model.Sound, span mediatime.Range) {
	tempo, words, listed := v.Composition().Tempo, got.wordsIn(v, tracks, span), span
	if len(words) > maxWords {
		listed.End = max(words[maxWords].Start.Ticks(), span.Start+mediatime.Millisecond)
	}
	if got.Tempo = edit.ShowTempo(tempo); got.Tempo != nil {
		listed.End = min(listed.End, tempo.Beat(max(math.Ceil(tempo.BeatAt(span.Start)), 1)+maxBeats))
		got.Grid = gridOf(tempo, listed)
	}
	got.Words = slices.DeleteFunc(words[:min(len(words), maxWords)], func(word Word) bool { return word.Start.Ticks() >= listed.End })
	if listed.End < span.End {
		got.NextStart = edit.Seconds(listed.End.Floor(mediatime.Millisecond))
	}
}

func gridOf(tempo model.Tempo, span mediatime.Range) (grid Grid) {
	for number := max(int(tempo.BeatAt(span.Start)), 1); ; number++ {
		time := tempo.Beat(float64(number))
		if time >= span.End {
			return grid
		}
		if time < span.Start {
			continue
		}
		grid.FirstBeat = cmp.Or(grid.FirstBeat, number)
		grid.Beats = append(grid.Beats, edit.ToMillis(time))
		if (number-1)%tempo.BeatsPerBar == 0 {
			grid.FirstBar = cmp.Or(grid.FirstBar, (number-1)/tempo.BeatsPerBar+1)
			grid.Bars = append(grid.Bars, edit.ToMillis(time))
		}
	}
}

// wordsIn lists the words that are heard to start in a span, in order.
func (got *Soundtrack) wordsIn(v edit.View, tracks []model.Sound, span mediatime.Range) (words []Word) {
	const maxLetters = 40
	for _, sound := range tracks {
		take, _ := v.TakeOf(sound.Asset)
		heard, before := v.Playback(sound).Span, len(words)
		for _, word := range take.Words {
			said := mediatime.Range{Start: max(sound.TimeOf(word.Start), heard.Start), End: min(sound.TimeOf(word.End), heard.End)}
			if !sound.Muted && heard.Contains(sound.TimeOf((word.Start+word.End)/2)) && span.Contains(said.Start) {
				text := edit.Shorten(word.Text, maxLetters)
				words = append(words, Word{Text: text, Start: edit.ToMillis(said.Start), End: edit.ToMillis(said.End)})
			}
		}
		if take.Estimated && len(words) > before {
			got.Warn("A voice gave no word times, so its words are estimated from its pauses.")
		}
	}
	slices.SortStableFunc(words, func(a, b Word) int { return cmp.Compare(a.Start, b.Start) })
	return words
}

// measure adds the mix's loudness. The rest of the answer is of use without it, so a missing file is only a warning.
func (got *Soundtrack) measure(ctx context.Context, c edit.Call, v edit.View, span mediatime.Range) (err error) {
	if !compile.HasSound(v.State, span) {
		return nil
	}
	work := func(ctx context.Context, run analysis.Run) (*analyses.Loudness, error) {
		found, err := c.Renderer.Loudness(ctx, run, compile.Subject{State: v.State, Dir: v.Dir}, span)
		if err != nil {
			return nil, err
		}
		return new(analyses.ShowLoudness(found)), nil
	}
	got.Loudness, got.JobID, err = analyses.Run(ctx, c.Call, v.Dir, []any{v.Revision, span}, work)
	if fault.Is(err, fault.Offline) {
		got.Warn("The loudness was not measured: %v.", err)
		return nil
	}
	return err
}
