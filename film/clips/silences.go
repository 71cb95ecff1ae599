package clips

import (
	"cmp"
	"context"
	"sort"

	"caskfilm/engine/session"
	"caskfilm/film/edit"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/media/effect"
	"caskfilm/media/mediatime"
	"caskfilm/timeline"
)

// Tightening says which silences to cut out.
type Tightening struct {
	edit.ClipsArg
	Shortest  *edit.Seconds `json:"min_duration,omitempty" min:"0.05" doc:"Seconds. Default 0.5."`
	Padding   *edit.Seconds `json:"padding,omitempty" min:"0" doc:"Kept beside the sound. Default 0.15."`
	Threshold *float64      `json:"threshold_db,omitempty" min:"-100" max:"0" doc:"Default: from each file's noise."`
}

// RemoveSilences cuts out the time within some clips in which nothing but music is heard.
func RemoveSilences(ctx context.Context, c edit.Call, t Tightening) (edit.Report, error) {
	return c.EditAfterAnalysis(ctx, t, func(ctx context.Context, s edit.Analysis) (func(*edit.Edit) error, error) {
		clips, err := clipsOrFilm(s.View, t.ClipsArg)
		if err != nil {
			return nil, err
		}
		track, within := s.Cut.TrackOf(clips[0].Clip), []mediatime.Range{}
		for _, clip := range clips {
			if own := s.Cut.TrackOf(clip.Clip); own.Locked {
				return nil, own.ErrLocked()
			} else if own.Kind == timeline.Music || s.Cut.RippleGroup(own.ID)[0].ID != s.Cut.RippleGroup(track.ID)[0].ID {
				return nil, fault.Invalid("%s is music, or does not ripple with %s; name clips of speech on one timeline", clip.ID, clips[0].ID)
			}
			within = append(within, clip.Span())
		}
		var cuts []mediatime.Range
		ear := ear{s, t.Threshold, map[string][]mediatime.Range{}}
		for _, span := range mediatime.Union(within) {
			sounds, err := ear.timeline(ctx, track.Timeline, span)
			if err != nil {
				return nil, err
			} else if len(sounds) == 0 {
				return nil, fault.New(fault.NothingToDo, "nothing is heard from %s, so all of it would go; lower threshold_db, or unmute the clip with the speech", span)
			}
			cuts = append(cuts, t.cutsIn(span, sounds, s.Cut.FrameOf(clips[0].Clip))...)
		}
		return func(e *edit.Edit) error {
			ExtractAll(e, e.Cut.RippleGroup(track.ID), cuts)
			return nil
		}, nil
	})
}

// clipsOrFilm takes a set that names no clip for all those of the active timeline that ripple together.
func clipsOrFilm(v edit.View, set edit.ClipsArg) (clips []timeline.Placed, err error) {
	if len(set.All()) > 0 {
		return v.ClipsOf(set)
	}
	subject, err := v.Subject("")
	for _, track := range v.Cut.SyncLocked(subject.Timeline.ID) {
		if track.Kind != timeline.Music {
			clips = append(clips, v.Cut.ClipsIn(track.ID, timeline.Always)...)
		}
	}
	if clips == nil {
		return nil, cmp.Or(err, edit.ErrEmptyTimeline)
	}
	return clips, nil
}

// ExtractAll cuts out ranges that the call chose itself, and so lists them.
func ExtractAll(e *edit.Edit, tracks []timeline.Track, cuts []mediatime.Range) {
	var total mediatime.Ticks
	for _, cut := range cuts {
		total += cut.Length()
	}
	e.Cut.Extract(tracks, cuts...)
	e.Report.Cuts, _ = session.PageOf(cuts, session.Page{Limit: 200}, edit.ShowRange)
	e.Note("Removed %s in all. The ranges are given in the times before this edit.", total)
}

// cutsIn rounds inwards, so that the padding is never less than was asked for.
func (t Tightening) cutsIn(span mediatime.Range, sounds []mediatime.Range, frame mediatime.Ticks) (cuts []mediatime.Range) {
	padding := t.Padding.Or(150 * mediatime.Millisecond)
	for _, silence := range span.Without(sounds) {
		cut := silence
		if cut.Start > span.Start {
			cut.Start = (cut.Start + padding).Ceil(frame)
		}
		if cut.End < span.End {
			cut.End = (cut.End - padding).Floor(frame)
		}
		if silence.Length() >= t.Shortest.Or(mediatime.Second/2) && !cut.Empty() {
			cuts = append(cuts, cut)
		}
	}
	return cuts
}

// ear finds when things sound.
type ear struct {
	edit.Analysis
	threshold *float64
	// heard has the answer for all of each asset and nested timeline that has come up.
	heard map[string][]mediatime.Range
}

func (e ear) timeline(ctx context.Context, film id.Timeline, span mediatime.Range) (sounds []mediatime.Range, err error) {
	for _, track := range e.Cut.TracksOf(film) {
		for _, clip := range e.Cut.ClipsIn(track.ID, span) {
			if track.Kind == timeline.Music || !clip.Gives(effect.Sound, track) || !e.Has(clip, effect.Sound) {
				continue
			}
			own, err := e.source(ctx, clip.Clip)
			if err != nil {
				return nil, err
			}
			window := clip.SourceOf(clip.Span().Intersect(span))
			for _, sound := range own[sort.Search(len(own), func(i int) bool { return own[i].End > window.Start }):] {
				if !sound.Overlaps(window) {
					break
				}
				sounds = append(sounds, clip.SpanOf(sound.Intersect(window)))
			}
		}
	}
	return mediatime.Union(sounds), nil
}

func (e ear) source(ctx context.Context, clip timeline.Clip) (sounds []mediatime.Range, err error) {
	if known, ok := e.heard[clip.Plays()]; ok {
		return known, nil
	}
	defer func() { e.heard[clip.Plays()] = sounds }()
	if clip.Nested != "" {
		return e.timeline(ctx, clip.Nested, timeline.Always)
	}
	source, err := e.SourceOf(ctx, clip.Asset)
	if err != nil {
		return nil, err
	}
	silences, err := e.Silences(ctx, source, 0, e.threshold)
	return mediatime.Span(0, source.Media.Duration).Without(silences.Spans), err
}
