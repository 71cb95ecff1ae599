package clips

import (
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

// RemoveSilencesArgs says which silences to cut out.
type RemoveSilencesArgs struct {
	edit.ClipsArg
	MinDuration *edit.Seconds `json:"min_duration,omitempty" min:"0.05" doc:"Seconds. Default 0.5."`
	Padding     *edit.Seconds `json:"padding,omitempty" min:"0" doc:"Kept beside the sound. Default 0.15."`
	Threshold   *float64      `json:"threshold_db,omitempty" min:"-100" max:"0" doc:"Default: from each file's noise."`
}

// RemoveSilences cuts out the time within some clips in which nothing but music is heard.
func RemoveSilences(ctx context.Context, c edit.Call, args RemoveSilencesArgs) (edit.Report, error) {
	return c.EditAfterAnalysis(ctx, args, func(ctx context.Context, s edit.Analysis) (func(*edit.Edit) error, error) {
		clips, err := clipsOrAll(s.View, args.ClipsArg)
		if err != nil {
			return nil, err
		}
		track := s.Timelines.TrackOf(clips[0].Clip)
		within := []mediatime.Range{}
		for _, clip := range clips {
			own := s.Timelines.TrackOf(clip.Clip)
			if own.Locked {
				return nil, own.ErrLocked()
			}
			if own.Kind == timeline.Music || s.Timelines.RippleGroup(own.ID)[0].ID != s.Timelines.RippleGroup(track.ID)[0].ID {
				return nil, fault.Invalid("%s is music, or does not ripple with %s; name clips of speech on one timeline", clip.ID, clips[0].ID)
			}
			within = append(within, clip.Span())
		}
		var cuts []mediatime.Range
		finder := soundFinder{Analysis: s, threshold: args.Threshold, known: map[string][]mediatime.Range{}}
		for _, span := range mediatime.Union(within) {
			sounds, err := finder.inTimeline(ctx, track.Timeline, span)
			if err != nil {
				return nil, err
			}
			if len(sounds) == 0 {
				return nil, fault.New(fault.NothingToDo, "nothing is heard from %s, so all of it would go; lower threshold_db, or unmute the clip with the speech", span)
			}
			cuts = append(cuts, args.cutsIn(span, sounds, s.Timelines.FrameOf(clips[0].Clip))...)
		}
		return func(e *edit.Edit) error {
			ExtractAll(e, e.Timelines.RippleGroup(track.ID), cuts)
			return nil
		}, nil
	})
}

// clipsOrAll returns the clips named or, with none, all those on the active timeline's sync-locked tracks but for music.
func clipsOrAll(v edit.View, set edit.ClipsArg) (clips []timeline.Placed, err error) {
	if len(set.All()) > 0 {
		return v.ClipsOf(set)
	}
	subject, err := v.Subject("")
	if err != nil {
		return nil, err
	}
	for _, track := range v.Timelines.SyncLocked(subject.Timeline.ID) {
		if track.Kind != timeline.Music {
			clips = append(clips, v.Timelines.ClipsIn(track.ID, timeline.Always)...)
		}
	}
	if clips == nil {
		return nil, edit.ErrEmptyTimeline
	}
	return clips, nil
}

// ExtractAll cuts out ranges that the call chose itself, and so lists them.
func ExtractAll(e *edit.Edit, tracks []timeline.Track, cuts []mediatime.Range) {
	var total mediatime.Ticks
	for _, cut := range cuts {
		total += cut.Length()
	}
	e.Timelines.Extract(tracks, cuts...)
	e.Report.Cuts, _ = session.PageOf(cuts, session.Page{Limit: 200}, edit.ShowRange)
	e.Note("Removed %s in all. The ranges are given in the times before this edit.", total)
}

// cutsIn rounds inwards, so that the padding is never less than was asked for.
func (args RemoveSilencesArgs) cutsIn(span mediatime.Range, sounds []mediatime.Range, frame mediatime.Ticks) (cuts []mediatime.Range) {
	padding := args.Padding.Or(150 * mediatime.Millisecond)
	for _, silence := range span.Without(sounds) {
		cut := silence
		if cut.Start > span.Start {
			cut.Start = (cut.Start + padding).Ceil(frame)
		}
		if cut.End < span.End {
			cut.End = (cut.End - padding).Floor(frame)
		}
		if silence.Length() >= args.MinDuration.Or(mediatime.Second/2) && !cut.Empty() {
			cuts = append(cuts, cut)
		}
	}
	return cuts
}

// soundFinder finds when things sound.
type soundFinder struct {
	edit.Analysis
	threshold *float64
	// known has the answer for all of each asset and nested timeline that has come up.
	known map[string][]mediatime.Range
}

func (f soundFinder) inTimeline(ctx context.Context, film id.Timeline, span mediatime.Range) (sounds []mediatime.Range, err error) {
	for _, track := range f.Timelines.TracksOf(film) {
		for _, clip := range f.Timelines.ClipsIn(track.ID, span) {
			if track.Kind == timeline.Music || !clip.Outputs(effect.Sound, track) || !f.Has(clip, effect.Sound) {
				continue
			}
			own, err := f.inSource(ctx, clip.Clip)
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

func (f soundFinder) inSource(ctx context.Context, clip timeline.Clip) (sounds []mediatime.Range, err error) {
	if known, ok := f.known[clip.SourceName()]; ok {
		return known, nil
	}
	defer func() { f.known[clip.SourceName()] = sounds }()
	if clip.Nested != "" {
		return f.inTimeline(ctx, clip.Nested, timeline.Always)
	}
	if asset, _ := f.Assets.Get(clip.Asset); asset.Media.Linked != nil { // its sound is not analysed, so none of it is cut
		return []mediatime.Range{mediatime.Span(0, asset.Media.Duration)}, nil
	}
	source, err := f.SourceOf(ctx, clip.Asset)
	if err != nil {
		return nil, err
	}
	silences, err := f.Silences(ctx, source, 0, f.threshold)
	return mediatime.Span(0, source.Media.Duration).Without(silences.Spans), err
}
