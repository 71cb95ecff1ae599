package document

import (
	"cmp"
	"slices"

	"caskfilm/common/documents"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/library"
	"caskfilm/media/mediatime"
	"caskfilm/timeline"
)

// minCycle is a little less than the source that the shortest loop plays at the lowest speed.
const minCycle = 40 * mediatime.Millisecond

func (b builder) addTracks(film timeline.Timeline, given []Track) error {
	var tracks []Track
	err := documents.ForEachAt("tracks", given, func(track Track) (err error) {
		track.Track, err = b.addTrack(film.ID, track.Track)
		tracks = append(tracks, track)
		return err
	})
	if err != nil {
		return err
	}
	return documents.ForEachAt("tracks", tracks, func(track Track) error {
		if err := b.resolveDucking(track.Track); err != nil {
			return err
		}
		return b.fillTrack(track)
	})
}

func (b builder) addTrack(film id.Timeline, track timeline.Track) (timeline.Track, error) {
	name, err := b.Timelines.AddTrack(film, track.Kind, track.Name)
	if err != nil {
		return track, err
	}
	made, _ := b.Timelines.Tracks.Get(name)
	b.Timelines.Tracks.Delete(name)
	track.ID = cmp.Or(track.ID, name)
	track.Timeline = film
	track.Name = made.Name
	track.Level = made.Level
	track.Modifiers, err = b.modifiers(track.Modifiers)
	b.Timelines.Tracks.Put(track.ID, track)
	return track, err
}

// resolveDucking finds the tracks that trigger a ducked one, which may be given by name.
func (b builder) resolveDucking(track timeline.Track) error {
	if track.Duck == nil {
		return nil
	}
	duck := *track.Duck
	duck.Under = slices.Clone(duck.Under)
	for i, ref := range duck.Under {
		trigger, err := b.Timelines.FindTrack(track.Timeline, timeline.TrackRef(ref))
		if err := cmp.Or(err, documents.InvalidIf(trigger.ID == track.ID, "a track cannot duck under itself")); err != nil {
			return documents.WrapPath(".duck.under", 0, err)
		}
		duck.Under[i] = trigger.ID
	}
	b.Timelines.ChangeTrack(track.ID, func(t *timeline.Track) { t.Duck = &duck })
	return nil
}

func (b builder) fillTrack(track Track) error {
	var placed []timeline.Placed
	linked := map[id.Link]bool{}
	err := documents.ForEachAt("clips", track.Clips, func(given Clip) error {
		clip, err := b.placeClip(given, track.Track)
		if err != nil {
			return err
		}
		if linked[clip.Link] {
			return fault.Invalid("an earlier clip of this track has the link %s too, and a link has one clip on each track", clip.Link)
		}
		linked[clip.Link] = clip.Link != ""
		b.Timelines.Add(clip.Clip, clip.Start)
		clip, _ = b.Timelines.Clip(clip.ID)
		placed = append(placed, clip)
		return nil
	})
	if err != nil {
		return err
	}
	return documents.ForEachAt("clips", placed, b.checkTransition)
}

// placeClip works out one that goes after all that its track has so far. Its edges move to the nearest frames.
func (b builder) placeClip(given Clip, track timeline.Track) (clip timeline.Placed, err error) {
	rate, free := b.Timelines.TimelineOf(track.ID).Format.Rate, b.Timelines.TrackEnd(track.ID)
	start, frame := *cmp.Or(given.At, &free), rate.Frame()
	clip = timeline.Placed{Clip: given.Clip, Start: start.Round(frame)}
	clip.ID, clip.Track = documents.IDOrNext(clip.ID, b.IDs), track.ID
	clip.Speed = mediatime.SpeedNear(clip.Speed.Factor(), frame)
	clip.Sampling = clip.Sampling.Stored()
	clip.Backtimed = clip.Backtimed.Round(frame)
	if clip.Start < free {
		return clip, fault.New(fault.Overlap, "it starts at %s, before the clip in front of it ends at %s; clips go in order, and those that overlap need two tracks", clip.Start, free)
	}
	extent, err := b.resolveSource(&clip.Clip)
	if err != nil {
		return clip, err
	}
	switch {
	case clip.Length != 0:
	case given.Out != nil:
		clip.Length = clip.TimeMap().ToTimeline(*given.Out - clip.In)
	case clip.IsGraphic():
		clip.Length = timeline.DefaultGraphicLength
	case extent.Still:
		clip.Length = timeline.DefaultStillLength
	default:
		start = clip.Start
		clip.Length = extent.MaxClipLength(clip.Clip, frame)
	}
	clip.Length = (start + clip.Length).Round(frame) - clip.Start
	if clip.Nested != "" { // it may have been shortened since it was nested
		extent.Length = timeline.MaxLength
	}
	if was := clip.Transition; was != nil {
		clip.Transition = &timeline.Transition{Style: was.Style, Sides: cmp.Or(was.Sides, timeline.DefaultDocumentSides).Round(frame)}
	}
	clip.Modifiers, err = b.modifiers(clip.Modifiers)
	if err != nil {
		return clip, err
	}
	if clip.Values, err = b.values(clip.Clip); err != nil {
		return clip, err
	}
	if err := b.checkSource(clip, track, extent); err != nil {
		return clip, err
	}
	return clip, documents.InvalidIf(clip.End() > timeline.MaxLength, "it ends at %s; the limit is 24 hours", clip.End())
}

// resolveSource finds what a clip plays.
func (b builder) resolveSource(clip *timeline.Clip) (timeline.Extent, error) {
	if clip.Title != nil {
		if err := b.requireAsset(clip.Title.Font.Asset(), library.Font); err != nil {
			return timeline.Extent{}, err
		}
	} else if clip.Nested != "" {
		i, err := b.doc.Find(string(clip.Nested))
		if err != nil {
			return timeline.Extent{}, err
		}
		clip.Nested = b.doc.Timelines[i].ID
	}
	extent, exists := b.Timelines.ExtentOf(*clip, b.Extent)
	if clip.Nested != "" && (!exists || clip.Nested == b.Timelines.TimelineOf(clip.Track).ID) {
		return extent, fault.Invalid("%s would be inside itself", clip.Nested)
	}
	if !exists {
		return extent, fault.Unknown("asset", clip.Asset, b.Assets.Keys())
	}
	return extent, nil
}

// checkSource names the file that does not have what a clip plays, since a document need not show its id.
func (b builder) checkSource(clip timeline.Placed, track timeline.Track, extent timeline.Extent) error {
	asset, isFile := b.Assets.Get(clip.Asset)
	clip.Asset = id.Asset(asset.Path)
	if isFile && asset.Media.Kind == library.Video && !extent.Holds && clip.FreezeAt != nil && *clip.FreezeAt > extent.Length {
		return fault.New(fault.OutOfRange, "it holds the frame at %s, and %s ends at %s", *clip.FreezeAt, asset.Path, extent.Length)
	}
	loop := clip.LoopRange
	if !loop.Empty() && (loop.Start < 0 || loop.End > 2*timeline.MaxLength || min(loop.End, extent.Length)-loop.Start < minCycle) {
		return fault.New(fault.OutOfRange, "its cycle must have at least %s of %s", minCycle, clip.SourceName())
	}
	return extent.CheckClip(clip.Clip, track, b.Timelines.TimelineOf(track.ID).Format.Rate)
}

// checkTransition refuses one that an edit would shorten or remove.
func (b builder) checkTransition(clip timeline.Placed) error {
	if clip.Transition == nil {
		return nil
	}
	sides := clip.Transition.Sides
	next, adjoins := b.Timelines.Next(clip)
	if !adjoins {
		return fault.Invalid("its transition needs a clip that starts where this one ends")
	}
	if sides.Length() == 0 || sides.Length() > timeline.MaxTransition+mediatime.Second {
		return fault.New(fault.OutOfRange, "a transition lasts from a frame to %s", timeline.MaxTransition)
	}
	if room := b.Timelines.MaxSidesAt(clip, next, b.Extent); sides.Beyond(room).Length() > 0 {
		return fault.New(fault.OutOfRange, "its transition has room and spare source for only %s before the cut and %s after it; "+
			"shorten it, or trim the clips so that their media runs on past the cut", room.Before, room.After)
	}
	return nil
}
