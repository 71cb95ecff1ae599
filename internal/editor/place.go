package editor

import (
	"slices"

	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/internal/mediatime"
	"caskfilm/internal/project"
	"caskfilm/library"
	"caskfilm/timeline"
)

// Placement says which media to put where.
type Placement struct {
	AssetID  id.Asset          `json:"asset_id,omitempty"`
	AssetIDs []id.Asset        `json:"asset_ids,omitempty" doc:"Several, one after another."`
	Track    timeline.TrackRef `json:"track,omitempty" doc:"Name or id. Default V1, or A1 for sound alone."`
	At       *Seconds          `json:"at,omitempty" doc:"Timeline seconds. Default: the track's end."`
	In       *Seconds          `json:"in,omitempty" doc:"Source seconds. Default 0."`
	Out      *Seconds          `json:"out,omitempty" doc:"Source seconds. Default: the media's end."`
	Duration *Seconds          `json:"duration,omitempty" doc:"Length of a still. Default 5."`
	OnTimeline
}

// OnTimeline chooses a timeline other than the active one.
type OnTimeline struct {
	TimelineID id.Timeline `json:"timeline_id,omitempty"`
}

const stillLength = 5 * mediatime.Second

// AddClips puts clips in free space.
func (e *Edit) AddClips(p Placement) error {
	e.wayRound = "use clip_insert to push it later, clip_overwrite to cover it, another track, or no `at` to go to the track's end"
	return e.place(p, e.Cut.Add)
}

// InsertClips pushes everything after the clips later.
func (e *Edit) InsertClips(p Placement) error { return e.place(p, e.Cut.Insert) }

// OverwriteClips lays clips over what is on their track.
func (e *Edit) OverwriteClips(p Placement) error { return e.place(p, e.Cut.Overwrite) }

func (e *Edit) place(p Placement, put func(timeline.Clip, mediatime.Ticks) id.Clip) error {
	assets, err := e.assetsOf(p)
	if err != nil {
		return err
	}
	if p.Duration != nil && len(assets) > 1 && !slices.ContainsFunc(assets, func(a library.Asset) bool { return a.Media.Kind == library.Image }) {
		return fault.New(fault.InvalidArgument, "with asset_ids, duration is for the stills, and there are none; in and out shorten the others")
	}
	track, err := e.trackFor(p, assets[0])
	if err != nil {
		return err
	}
	if i := slices.IndexFunc(assets, func(a library.Asset) bool { return a.Media.Kind == library.Video }); i >= 0 && track.Kind == timeline.Video {
		e.adoptFormat(track.Timeline, assets[i])
	}
	rate := e.Cut.TimelineOf(track.ID).Format.Rate
	// The unrounded time is carried from clip to clip, so that eighty stills of 1.01 s last 80.8 s.
	exact := p.At.Or(e.Cut.TrackEnd(track.ID))
	if rate.Snap(exact) < 0 {
		return fault.New(fault.OutOfRange, "at is %s; the timeline starts at 0", exact)
	}
	for _, asset := range assets {
		start := rate.Snap(exact)
		clip := timeline.Clip{Track: track.ID, Asset: asset.ID, In: snapSource(p.In.Or(0), asset.Media, rate)}
		extent := project.ExtentOf(asset.Media)
		switch {
		case p.Duration != nil && (extent.Still || len(assets) == 1):
			exact += p.Duration.Ticks()
		case p.Out != nil:
			exact = start + p.Out.Ticks() - clip.In
		case extent.Still:
			exact += stillLength
		default:
			exact = start + extent.Longest(clip.In, rate.Frame())
		}
		clip.Length = rate.Snap(exact) - start
		if err := extent.Admits(clip, track, rate); err != nil {
			return err
		}
		e.report.IDs = append(e.report.IDs, string(put(clip, start)))
	}
	if p.AssetID != "" {
		e.report.ID, e.report.IDs = e.report.IDs[0], nil
	}
	return nil
}

func (e *Edit) assetsOf(p Placement) ([]library.Asset, error) {
	switch {
	case (p.AssetID == "") == (len(p.AssetIDs) == 0):
		return nil, fault.New(fault.InvalidArgument, "give either asset_id or asset_ids; library_list shows the ids")
	case p.Out != nil && p.Duration != nil && p.AssetID != "":
		return nil, fault.New(fault.InvalidArgument, "give either out or duration, not both")
	case p.AssetID != "":
		p.AssetIDs = []id.Asset{p.AssetID}
	}
	return e.findAssets(p.AssetIDs)
}

func (v view) findAssets(names []id.Asset) ([]library.Asset, error) {
	assets := make([]library.Asset, len(names))
	for i, name := range names {
		var err error
		if assets[i], err = v.Assets.Find(name); err != nil {
			return nil, err
		}
	}
	return assets, nil
}

func (e *Edit) trackFor(p Placement, first library.Asset) (timeline.Track, error) {
	subject, err := e.subject(p.TimelineID)
	if err != nil {
		return timeline.Track{}, err
	}
	if p.Track != "" {
		return e.Cut.FindTrack(subject.Timeline.ID, p.Track)
	}
	kind := timeline.Video
	if first.Media.Kind == library.Audio {
		kind = timeline.Audio
	}
	for _, track := range e.Cut.TracksOf(subject.Timeline.ID) {
		if track.Kind == kind {
			return track, nil
		}
	}
	return timeline.Track{}, fault.New(fault.NotFound, "the timeline has no %s track; make one with track_add", kind)
}

// adoptFormat gives a timeline whichever of a video's size and rate nobody has chosen yet.
func (e *Edit) adoptFormat(name id.Timeline, video library.Asset) {
	film, _ := e.Cut.Timelines.Get(name)
	if !film.SizeOpen && !film.RateOpen {
		return
	}
	format := film.Format
	if film.SizeOpen {
		width, height := video.Media.Picture.Displayed()
		longer := max(width, height, timeline.MaxSide)
		side := func(n int) int { return max(n*timeline.MaxSide/longer&^1, timeline.MinSide) }
		format.Width, format.Height = side(width), side(height)
	}
	if film.RateOpen {
		format.Rate = video.Media.Picture.Rate.Standard()
	}
	film.SizeOpen, film.RateOpen = false, false
	e.Cut.Reformat(film, format, e.Extent)
	e.note("The timeline took its format from %s, the first video placed: %dx%d at %s fps.", video.ID, format.Width, format.Height, format.Rate)
}

// snapSource moves a source time to the nearest frame of the media, or of the timeline where the media has no steady rate.
// A time that a split could have produced is kept, so that an in point that was read can be sent back.
func snapSource(t mediatime.Ticks, media library.Media, rate mediatime.Rate) mediatime.Ticks {
	const wirePrecision = mediatime.Millisecond / 1000
	if media.Kind != library.Video || media.Picture.Variable || !media.Picture.Rate.Exact() {
		return rate.Snap(t)
	}
	own := media.Picture.Rate
	if reachable := t.Round(mediatime.CommonStep(own.Frame(), rate.Frame())); (reachable - t).Abs() <= wirePrecision {
		return reachable
	}
	return own.Snap(t)
}
