package clips

import (
	"caskfilm/film/framing"
	"context"
	"slices"
	"strings"

	"caskfilm/film"
	"caskfilm/film/edit"
	"caskfilm/film/flowlink"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/library"
	"caskfilm/media/mediatime"
	"caskfilm/timeline"
)

// PlacementArg says which media to put where.
type PlacementArg struct {
	AssetID  id.Asset          `json:"asset_id,omitempty" doc:"Or a timeline's id, to nest it."`
	AssetIDs []id.Asset        `json:"asset_ids,omitempty" doc:"Several, one after another."`
	Track    timeline.TrackRef `json:"track,omitempty" doc:"Name or id. Default V1, or A1 for sound alone."`
	At       *edit.Seconds     `json:"at,omitempty" doc:"Timeline seconds. Default: the track's end."`
	In       *edit.Seconds     `json:"in,omitempty" doc:"Source seconds. Default 0."`
	Out      *edit.Seconds     `json:"out,omitempty" doc:"Source seconds. Default: the media's end."`
	Duration *edit.Seconds     `json:"duration,omitempty" doc:"Length of a still. Default 5."`
	Fit      timeline.FitMode  `json:"fit,omitempty" doc:"For another shape. Default: cover on the subject, or blur if that would lose much."`
	ValuesArg
	edit.MusicOptions
	edit.TimelineArg
}

// ValuesArg fills the names in a Flow project.
type ValuesArg struct {
	Values flowlink.ValuesArg `json:"values,omitempty" doc:"For a Flow project's {{names}}."`
}

// Add puts clips in free space.
func Add(ctx context.Context, c edit.Call, p PlacementArg, r RefitArg, s SyncArg) (edit.Report, error) {
	if r.FitToFilm {
		return refitMusic(ctx, c, p, s)
	}
	if s.SyncTo != "" {
		return placeInSync(ctx, c, p, s.SyncTo, false)
	}
	return framing.Edit(ctx, c, p, func(e *edit.Edit, o *framing.Observer) error {
		e.OverlapHint = "use clip_insert to push it later, clip_overwrite to cover it, another track, or no `at` to go to the track's end"
		return place(e, o, p, e.Timelines.Add)
	})
}

// Insert pushes everything after the clips later.
func Insert(e *edit.Edit, o *framing.Observer, p PlacementArg) error {
	return place(e, o, p, e.Timelines.Insert)
}

// Overwrite lays clips over what is on their track.
func Overwrite(ctx context.Context, c edit.Call, p PlacementArg, s SyncArg) (edit.Report, error) {
	if s.SyncTo != "" {
		return placeInSync(ctx, c, p, s.SyncTo, true)
	}
	return framing.Edit(ctx, c, p, func(e *edit.Edit, o *framing.Observer) error { return place(e, o, p, e.Timelines.Overwrite) })
}

// Playable is an asset, or a timeline to nest.
type Playable struct {
	library.Asset
	timeline.Extent
	Nested id.Timeline
}

func (p Playable) clip(in mediatime.Ticks) timeline.Clip {
	return timeline.Clip{Asset: p.ID, Nested: p.Nested, In: in}
}

// FindPlayable returns the asset or the timeline with an id.
func FindPlayable(v edit.View, name id.Asset) (Playable, error) {
	if film := id.Timeline(name); strings.HasPrefix(string(name), film.Kind()+"_") {
		_, err := v.Timelines.All.Find(film)
		extent, _ := v.Timelines.ExtentOf(timeline.Clip{Nested: film}, v.Extent)
		return Playable{Extent: extent, Nested: film}, err
	}
	asset, err := v.FindCurrent(name)
	return Playable{Asset: asset, Extent: film.ExtentOf(asset.Media)}, err
}

func place(e *edit.Edit, o *framing.Observer, p PlacementArg, put func(timeline.Clip, mediatime.Ticks) id.Clip) error {
	all, err := playablesOf(e, p)
	if err != nil {
		return err
	}
	if p.Duration != nil && len(all) > 1 && !slices.ContainsFunc(all, func(media Playable) bool { return media.Still }) {
		return fault.Invalid("with asset_ids, duration is for the stills, and there are none; in and out shorten the others")
	}
	track, err := trackFor(e, p, all[0].Asset)
	if err != nil {
		return err
	}
	isVideo := func(media Playable) bool { return media.Media.Kind == library.Video || media.Nested != "" }
	if i := slices.IndexFunc(all, isVideo); i >= 0 && track.Kind == timeline.Video {
		AdoptFormat(e, track.Timeline, all[i])
	}
	rate := e.Timelines.TimelineOf(track.ID).Format.Rate
	// The unrounded time is carried from clip to clip, so that eighty stills of 1.01 s last 80.8 s.
	exact := p.At.Or(e.Timelines.TrackEnd(track.ID))
	if rate.Snap(exact) < 0 {
		return fault.New(fault.OutOfRange, "at is %s; the timeline starts at 0", exact)
	}
	var placed []timeline.Placed
	for _, media := range all {
		start := rate.Snap(exact)
		clip := media.clip(snapSource(p.In.Or(0), media.Media, rate))
		switch {
		case p.Duration != nil && (media.Still || len(all) == 1):
			exact += p.Duration.Ticks()
		case p.Out != nil:
			exact = start + p.Out.Ticks() - clip.In
		case media.Still:
			exact += timeline.DefaultStillLength
		default:
			exact = start + media.MaxClipLength(clip, rate.Frame())
		}
		clip.Track = track.ID
		clip.Length = rate.Snap(exact) - start
		clip.Loop = p.Loop
		clip.Fit = p.fitFor(e.View, clip)
		if clip.Values, err = p.Values.Over(nil, media.Asset); err != nil {
			return err
		}
		if p.Finale {
			clip.Backtimed = clip.Length
		}
		if err := media.CheckClip(clip, track, rate); err != nil {
			return err
		}
		clip.ID = put(clip, start)
		placed = append(placed, timeline.Placed{Clip: clip, Start: start})
		e.ReportID(string(clip.ID), p.AssetID == "")
		if track.Kind == timeline.Video {
			warnOfUnfilled(e, clip, media.Asset)
		}
		e.KeepLinked(media.Asset)
	}
	o.FrameNew(e, placed)
	return nil
}

func (p PlacementArg) fitFor(v edit.View, clip timeline.Clip) timeline.Fit {
	if p.Fit == "" || v.Timelines.TrackOf(clip).Kind != timeline.Video {
		return framing.DefaultFit(v, clip)
	}
	return timeline.Fit{Mode: p.Fit.Stored()}
}

func warnOfUnfilled(e *edit.Edit, clip timeline.Clip, asset library.Asset) {
	if linked := asset.Media.Linked; linked != nil {
		if warning := flowlink.UnfilledWarning(clip, linked.Names); warning != "" {
			e.Warn("%s.", warning)
		}
	}
}

func playablesOf(e *edit.Edit, p PlacementArg) ([]Playable, error) {
	switch {
	case (p.AssetID == "") == (len(p.AssetIDs) == 0):
		return nil, fault.Invalid("give either asset_id or asset_ids; library_list shows the ids")
	case p.Out != nil && p.Duration != nil && p.AssetID != "":
		return nil, fault.Invalid("give either out or duration, not both")
	case p.MusicOptions != edit.MusicOptions{} && (p.AssetID == "" || p.Loop == p.Finale || p.Finale && p.At != nil):
		return nil, fault.Invalid("one asset_id can either loop or end_with_film, and that decides its time without at")
	}
	return edit.FindAll(edit.JoinIDs(p.AssetID, p.AssetIDs), func(name id.Asset) (Playable, error) { return FindPlayable(e.View, name) })
}

func trackFor(e *edit.Edit, p PlacementArg, first library.Asset) (timeline.Track, error) {
	if p.Track != "" {
		return e.FindTrack(edit.TrackArg{Track: p.Track, TimelineArg: p.TimelineArg})
	}
	subject, err := e.Subject(p.TimelineID)
	if err != nil {
		return timeline.Track{}, err
	}
	kind := timeline.Video
	if p.MusicOptions != (edit.MusicOptions{}) {
		kind = timeline.Music
	} else if first.Media.Kind == library.Audio {
		kind = timeline.Audio
	}
	for _, track := range e.Timelines.TracksOf(subject.Timeline.ID) {
		if track.Kind == kind {
			return track, nil
		}
	}
	return e.Timelines.FreeTrack(subject.Timeline.ID, kind, 0, timeline.Always)
}

// AdoptFormat gives a timeline whichever of a video's size and rate nobody has chosen yet.
func AdoptFormat(e *edit.Edit, name id.Timeline, video Playable) {
	film, _ := e.Timelines.All.Get(name)
	if !film.SizeUnset && !film.RateUnset {
		return
	}
	inner, _ := e.Timelines.All.Get(video.Nested)
	own, format := inner.Format, film.Format
	if picture := video.Media.Picture; picture != nil {
		own = mediatime.FormatFor(edit.DisplaySize(video.Asset), picture.Rate)
	}
	if film.SizeUnset {
		format.Width, format.Height = own.Width, own.Height
	}
	if film.RateUnset {
		format.Rate = own.Rate
	}
	film.SizeUnset, film.RateUnset = false, false
	e.Timelines.Reformat(film, format, e.Extent)
	e.Note("The timeline took its format from %s, the first video placed: %dx%d at %s fps.", video.clip(0).SourceName(), format.Width, format.Height, format.Rate)
}

// snapSource moves a source time to the nearest frame of the media, or of the timeline where the media has no steady rate.
// A time that a split could have produced is kept, so that an in point that was read can be sent back.
func snapSource(t mediatime.Ticks, media library.Media, rate mediatime.Rate) mediatime.Ticks {
	if media.Kind != library.Video || media.Picture.Variable || !media.Picture.Rate.Exact() {
		return rate.Snap(t)
	}
	own := media.Picture.Rate
	if reachable := t.Round(mediatime.CommonStep(own.Frame(), rate.Frame())); (reachable - t).Abs() <= edit.WirePrecision {
		return reachable
	}
	return own.Snap(t)
}
