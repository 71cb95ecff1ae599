package clips

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"caskfilm/film/edit"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/media/mediatime"
	"caskfilm/timeline"
)

// CutToBeatsArgs says how to cut a track to music.
type CutToBeatsArgs struct {
	Music     id.Clip           `json:"clip_id" doc:"The music."`
	Track     timeline.TrackRef `json:"track,omitempty" doc:"Whose cuts move. Default: the lowest video track."`
	Every     int               `json:"beats_per_clip,omitempty" min:"1" max:"256"`
	EveryBars int               `json:"bars_per_clip,omitempty" min:"1" max:"64"`
	Bars      bool              `json:"on_bars,omitempty" doc:"Cut only on downbeats."`
	Fill      bool              `json:"fill,omitempty" doc:"Share all the music's beats among the clips."`
	Start     *edit.Seconds     `json:"start,omitempty" doc:"Only the clips that start from here to end."`
	End       *edit.Seconds     `json:"end,omitempty"`
}

// CutToBeats moves the ends of a track's clips onto a music clip's beats.
func CutToBeats(ctx context.Context, c edit.Call, args CutToBeatsArgs) (edit.Report, error) {
	pattern := timeline.BeatPattern{Every: args.Every + args.EveryBars, Fill: args.Fill}
	onBars := args.Bars || args.EveryBars > 0
	if args.Fill && pattern.Every > 0 {
		return edit.Report{}, fault.Invalid("give beats_per_clip or fill, or neither for the nearest beats; bars_per_clip is a count too")
	}
	if onBars && args.Every > 0 {
		return edit.Report{}, fault.Invalid("give beats_per_clip to count beats, or bars_per_clip or on_bars to cut on downbeats, not both")
	}
	return c.EditAfterAnalysis(ctx, args, func(ctx context.Context, s edit.Analysis) (func(*edit.Edit) error, error) {
		music, rate, err := s.FindClip(args.Music)
		if err != nil {
			return nil, err
		}
		film := s.Timelines.TimelineOf(music.Track).ID
		track, err := trackOrOwn(s.View, cmp.Or(args.Track, timeline.TrackRef(s.Timelines.TracksOf(film)[0].ID)), music)
		if err != nil {
			return nil, err
		}
		own := s.Timelines.TrackOf(music.Clip)
		movesWithCuts := own.ID == track.ID || music.Backtimed != 0 || own.FollowsRipples() && music.Start > 0
		if music.Asset == "" || movesWithCuts {
			return nil, fault.Invalid("%s would move with the cuts, or is not a media file; clip_id is a clip on a music track that does not end with the film", music.ID)
		}
		span := mediatime.Range{Start: rate.Snap(args.Start.Or(0)), End: rate.Snap(args.End.Or(timeline.MaxLength))}
		clips := slices.DeleteFunc(s.Timelines.ClipsIn(track.ID, span), func(clip timeline.Placed) bool { return clip.Start < span.Start })
		if len(clips) == 0 {
			return nil, fault.New(fault.NothingToDo, "%s has no clips there to cut", track.Name)
		}
		beats, err := beatsOf(ctx, s, music, onBars, args.Fill)
		if err != nil {
			return nil, err
		}
		if args.Fill && args.End != nil {
			beats = slices.DeleteFunc(beats, func(at mediatime.Ticks) bool { return at > span.End })
		}
		return func(e *edit.Edit) error {
			e.OverlapHint = edit.RippleOverlapHint
			reportBeats(e, e.Timelines.CutToBeats(clips, beats, pattern, e.Extent))
			if fitted := fittedEnd(e.Timelines.MusicRun(music)); fitted != 0 && fitted != e.Timelines.Duration(film) {
				e.Note("The music no longer ends with the film. clip_add with fit_to_film refits it, and keeps these cuts on the beat.")
			}
			return nil
		}, nil
	})
}

func reportBeats(e *edit.Edit, result timeline.BeatResult) {
	if len(result.Joined) > 0 {
		e.Note("These run on into the next clip, so they keep their lengths and count as one shot with it: %s.", edit.ListClips(result.Joined))
	}
	if len(result.Missed) > 0 {
		e.Warn("These could reach no beat, since their source or the music ends first, and keep their lengths: %s.", edit.ListClips(result.Missed))
	}
	if len(result.Miscounted) > 0 {
		describe := func(c timeline.BeatCount) string { return fmt.Sprintf("%s has %d, not %d", c.Clip, c.Beats, c.Want) }
		e.Warn("These end on a beat, but their source, the music's end or a join that stays gives them another count: %s.",
			fault.List(result.Miscounted, 20, describe))
	}
}

// beatsOf returns the frames on which a clip's beats fall, or its downbeats. Refitted music counts as one clip, and its end as a beat.
func beatsOf(ctx context.Context, s edit.Analysis, music timeline.Placed, onBars, once bool) ([]mediatime.Ticks, error) {
	source, err := s.SourceOf(ctx, music.Asset)
	if err != nil {
		return nil, err
	}
	found, err := s.Beats(ctx, source, 0)
	if err != nil {
		return nil, err
	}
	times := found.Times
	if onBars {
		times = found.BarTimes()
	}
	run := s.Timelines.MusicRun(music)
	if fittedEnd(run) == 0 && run[0].Transition == nil {
		music.Loop = music.Loop && !once
		run = []timeline.Placed{music}
	}
	beats := timesHeard(s.View, run, times)
	if len(beats) == 0 {
		return nil, fault.New(fault.NothingToDo, "%s has no steady beat to cut to", music.ID)
	}
	if end := fittedEnd(run); end > beats[len(beats)-1] {
		beats = append(beats, end)
	}
	return beats, nil
}

// fittedEnd returns the time at which some music was refitted to end, or 0.
func fittedEnd(run []timeline.Placed) mediatime.Ticks { return run[len(run)-1].FittedTo }

// timesHeard returns the frames, in order, on which some clips play some source times.
func timesHeard(v edit.View, clips []timeline.Placed, times []mediatime.Ticks) (heard []mediatime.Ticks) {
	for _, clip := range clips {
		rate := v.Timelines.TimelineOf(clip.Track).Format.Rate
		for _, pass := range v.Timelines.LoopPasses(clip, v.ExtentOf(clip), timeline.MaxLength) {
			for _, at := range times {
				if pass.SourceRange().Contains(at) {
					heard = append(heard, rate.Snap(pass.TimeOf(at)))
				}
			}
		}
	}
	slices.Sort(heard)
	return slices.Compact(heard)
}
