package clips

import (
	"context"
	"slices"

	"caskfilm/film/edit"
	"caskfilm/internal/fault"
	"caskfilm/library"
	"caskfilm/media/mediatime"
	"caskfilm/media/music"
	"caskfilm/timeline"
)

// RefitArg asks for music to be made as long as the film.
type RefitArg struct {
	FitToFilm bool `json:"fit_to_film,omitempty" doc:"Music: join at matching bars so that its ending is the film's. Give again to refit."`
}

const (
	// maxStartSlack is about the most by which a refit moves the music's start.
	maxStartSlack = 2 * mediatime.Second
	// lateEntryFade is that of music whose first moments have been left out.
	lateEntryFade = 120 * mediatime.Millisecond
)

// refit is some music to fit to a film, and the clips of it that this replaces.
type refit struct {
	PlacementArg
	media Playable
	film  timeline.Timeline
	old   []timeline.Placed
	// span is the time to fill.
	span, source mediatime.Range
}

// refitMusic adds a piece of music, shortened or lengthened to end with the film. It replaces the clips of it that are there already.
func refitMusic(ctx context.Context, c edit.Call, p PlacementArg, sync SyncArg) (edit.Report, error) {
	if p.AssetID == "" || len(p.AssetIDs) > 0 || p.Duration != nil || sync.SyncTo != "" || p.MusicOptions != (edit.MusicOptions{}) {
		return edit.Report{}, fault.Invalid("fit_to_film takes one asset_id, and no duration, loop, end_with_film or sync_to")
	}
	return c.EditWhenAnalysed(ctx, p, func(ctx context.Context, a edit.Analysis) (func(*edit.Edit) error, error) {
		r, err := newRefit(a.View, p)
		if err != nil {
			return nil, err
		}
		source, err := a.SourceOf(ctx, p.AssetID)
		if err != nil {
			return nil, err
		}
		beats, err := a.Beats(ctx, source, 0)
		if err != nil {
			return nil, err
		}
		features, err := a.Music(ctx, source)
		if err != nil {
			return nil, err
		}
		cuts := r.holdCutsOnBeats(a.View, beats)
		target := music.Target{Source: r.source, Length: r.span.Length()}
		for _, cut := range cuts {
			target.Cuts = append(target.Cuts, cut-r.span.Start)
		}
		arranged, ok, err := features.Refit(ctx, beats, target)
		if err != nil {
			return nil, err
		}
		if !ok {
			return nil, fault.Invalid("%s of %s has too few bars to be made %s long; use loop instead", r.source, p.AssetID, target.Length)
		}
		return func(e *edit.Edit) error { return r.apply(e, arranged, beats, cuts) }, nil
	})
}

func newRefit(v edit.View, p PlacementArg) (*refit, error) {
	media, err := FindPlayable(v, p.AssetID)
	if err != nil {
		return nil, err
	}
	if kind := media.Media.Kind; !media.Sound || kind != library.Audio && kind != library.Video {
		return nil, fault.Invalid("fit_to_film is for a file of music, and %s is not one", p.AssetID)
	}
	subject, err := v.Subject(p.TimelineID)
	if err != nil {
		return nil, err
	}
	r := &refit{PlacementArg: p, media: media, film: subject.Timeline}
	if err := r.findPlace(v); err != nil {
		return nil, err
	}
	r.source = mediatime.Range{Start: p.In.Or(0), End: p.Out.Or(media.Length)}
	if r.source.End-media.Length <= edit.WirePrecision {
		r.source.End = min(r.source.End, media.Length)
	}
	switch whole := mediatime.Span(0, media.Length); {
	case r.source.Empty() || !whole.ContainsRange(r.source):
		return nil, fault.New(fault.OutOfRange, "%s of %s does not exist; in and out must lie within %s", r.source, p.AssetID, whole)
	case r.source.Length() > music.MaxRefitSource || r.span.Length() > music.MaxRefitLength:
		return nil, fault.New(fault.OutOfRange, "fit_to_film takes at most 20 minutes of music and 6 hours of film; give in and out, or loop it")
	case r.span.Start < 0:
		return nil, fault.New(fault.OutOfRange, "at is %s; the timeline starts at 0", r.span.Start)
	case r.span.Empty():
		return nil, fault.Invalid("the film ends at %s and the music would start at %s; add the film's clips first, or give an earlier at",
			r.span.End, r.span.Start)
	}
	return r, nil
}

// findPlace chooses the track and the time to fill. Where the music is on a music track already, that is its place.
func (r *refit) findPlace(v edit.View) error {
	tracks := slices.DeleteFunc(v.Timelines.TracksOf(r.film.ID), func(t timeline.Track) bool { return t.Kind != timeline.Music })
	if r.Track != "" {
		track, err := v.FindTrack(edit.TrackArg{Track: r.Track, TimelineArg: r.TimelineArg})
		if err != nil {
			return err
		}
		if track.Kind != timeline.Music {
			return fault.Invalid("only music on a music track can be fitted to the film, and %s is not one; leave track out", track.Name)
		}
		tracks, r.film = []timeline.Track{track}, v.Timelines.TimelineOf(track.ID)
	}
	var start mediatime.Ticks
	if len(tracks) > 0 {
		r.Track, start = timeline.TrackRef(tracks[0].ID), v.Timelines.TrackEnd(tracks[0].ID)
	}
	for _, track := range tracks {
		last, _ := v.Timelines.ClipAt(track.ID, v.Timelines.TrackEnd(track.ID)-1)
		if last.Asset != r.AssetID || r.At.Or(0) >= v.Timelines.PlayedSpan(last).End {
			continue
		}
		r.Track, r.old = timeline.TrackRef(track.ID), v.Timelines.MusicRun(last)
		if start = v.Timelines.Room(r.old[0]).Start; r.old[0].Start-start > maxStartSlack {
			start = r.old[0].Start
		}
		break
	}
	r.span = mediatime.Range{Start: r.film.Format.Rate.Snap(r.At.Or(start)), End: v.Timelines.Duration(r.film.ID)}
	return nil
}

// holdCutsOnBeats returns the cuts that are on the music's beats, if the film has been cut to it. The music's start then stays as it is.
func (r *refit) holdCutsOnBeats(v edit.View, beats music.Beats) []mediatime.Ticks {
	if len(r.old) == 0 {
		return nil
	}
	first, cuts := r.old[0], cutsOf(v, r.film, r.span)
	moves := (first.Start-r.span.Start).Abs() > maxStartSlack || (first.In-r.source.Start).Abs() > maxStartSlack
	on := cutsOnBeats(v, cuts, r.old, beats)
	if moves || !first.AsShot() || len(on) < 2 || 2*len(on) < len(cuts) {
		return nil
	}
	r.span.Start, r.source.Start = first.Start, first.In
	return on
}

// cutsOf lists the cuts inside a span, on the lowest video track.
func cutsOf(v edit.View, film timeline.Timeline, span mediatime.Range) (cuts []mediatime.Ticks) {
	for _, clip := range v.Timelines.ClipsIn(v.Timelines.TracksOf(film.ID)[0].ID, span) {
		if clip.End() < span.End {
			cuts = append(cuts, clip.End())
		}
	}
	return cuts
}

// cutsOnBeats returns those of some cuts that are within a frame of a beat of some music.
func cutsOnBeats(v edit.View, cuts []mediatime.Ticks, run []timeline.Placed, beats music.Beats) []mediatime.Ticks {
	heard, frame := timesHeard(v, run, beats.Times), v.Timelines.FrameOf(run[0].Clip)
	return slices.DeleteFunc(slices.Clone(cuts), func(cut mediatime.Ticks) bool { return music.DistanceToBeat(heard, cut) > frame })
}

func (r *refit) apply(e *edit.Edit, arranged music.Arrangement, beats music.Beats, cuts []mediatime.Ticks) error {
	model, err := r.model(e)
	if err != nil {
		return err
	}
	refitted := timeline.RefittedMusic{OnBeats: beats.Tempo != 0, End: r.span.Start + arranged.End}
	for _, section := range arranged.Sections {
		refitted.Sections = append(refitted.Sections, timeline.MusicSection{Start: r.span.Start + section.Start, In: section.In})
	}
	refitted.Fades.Out.Length = min(arranged.Ringing/3, mediatime.Second)
	if own := model.SoundFade.In; own.Length > lateEntryFade {
		refitted.Fades.In = own
	} else if arranged.Sections[0].In > 0 {
		refitted.Fades.In.Length = lateEntryFade
	}
	e.Timelines.Delete(r.old)
	placed := e.Timelines.PlaceRefitted(model, refitted, r.media.Extent)
	e.ReportID(string(placed[0]), false)

	if joins := len(placed) - 1; beats.Tempo != 0 {
		e.Note("The music is at %v bpm with %d beats to a bar. Joins at matching bars: %d.", beats.Tempo, beats.PerBar, joins)
	} else {
		e.Note("The music has no steady beat. Long crossfades between passages that sound alike: %d.", joins)
	}
	first, _ := e.Timelines.Clip(placed[0])
	if off := len(cuts) - len(cutsOnBeats(e.View, cuts, e.Timelines.MusicRun(first), beats)); off > 0 {
		e.Warn("Cuts that are no longer on the beat: %d. clip_cut_to_beats with %s puts them back.", off, first.ID)
	}
	return nil
}

// model returns what the new clips are to be like. They keep the level and the modifiers of the first one that they replace.
func (r *refit) model(e *edit.Edit) (model timeline.Placed, err error) {
	var track timeline.Track
	if r.Track == "" {
		track, err = e.Timelines.FreeTrack(r.film.ID, timeline.Music, 0, timeline.Always)
	} else {
		track, err = e.Timelines.FindTrack(r.film.ID, r.Track)
	}
	model.Asset, model.Track = r.AssetID, track.ID
	if len(r.old) > 0 {
		old := r.old[0]
		model.ID, model.Start, model.KeyOffset = old.ID, old.Start, old.KeyOffset
		model.Gain, model.Modifiers, model.SoundFade = old.Gain, old.Modifiers, old.SoundFade
		model.Disabled, model.Muted = old.Disabled, old.Muted
	}
	return model, err
}
