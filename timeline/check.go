package timeline

import (
	"slices"

	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/media/effect"
)

// Check validates a draft, looking only at what it touched and at the clips that depend on that.
// After it passes, the draft is a snapshot that is safe to share.
func (s *Set) Check(media MediaLookup, changedAssets []id.Asset) error {
	if s.All.Len() > MaxTimelines {
		return fault.New(fault.OutOfRange, "a project has at most %d timelines", MaxTimelines)
	}
	for _, name := range s.All.Touched() {
		if film, ok := s.All.Get(name); ok {
			if err := film.Format.Check(); err != nil {
				return err
			}
		}
	}
	for _, name := range s.Tracks.Touched() {
		track, ok := s.Tracks.Get(name)
		if ok && s.TimelineOf(name).ID == "" {
			return fault.New(fault.Internal, "%s belongs to %s, which does not exist", name, track.Timeline)
		}
		if len(track.Modifiers) > effect.MaxModifiers {
			return fault.New(fault.OutOfRange, "%s would have %d modifiers; the limit is %d, so remove some or put them on its clips",
				track.Name, len(track.Modifiers), effect.MaxModifiers)
		}
	}
	nests := false
	for _, name := range s.affectedClips(changedAssets) {
		if clip, ok := s.Clip(name); ok {
			if err := s.checkClip(clip, media); err != nil {
				return err
			}
			nests = nests || clip.Nested != ""
		}
	}
	for track := range s.edited {
		if end := s.TrackEnd(track); end > MaxLength {
			return fault.New(fault.OutOfRange, "the timeline would end at %s; the limit is %s (24 hours)", end, MaxLength)
		}
	}
	if nests {
		return s.checkNests()
	}
	return nil
}

// affectedClips lists the clips that this draft may have made wrong.
func (s *Set) affectedClips(changedAssets []id.Asset) []id.Clip {
	clips, tracks, films := s.clips.Touched(), s.Tracks.Touched(), s.All.Touched()
	clips = slices.Concat(clips, referringIDs(s, changedAssets...), referringIDs(s, films...))
	for _, film := range films {
		for _, track := range s.TracksOf(film) {
			tracks = append(tracks, track.ID)
		}
	}
	for _, track := range tracks {
		for _, slot := range s.index(track).slotsIn(allOrders) {
			clips = append(clips, slot.clip.ID)
		}
	}
	return clips
}

func (s *Set) checkClip(clip Placed, media MediaLookup) error {
	track, ok := s.Tracks.Get(clip.Track)
	if !ok {
		return fault.New(fault.Internal, "%s is on %s, which does not exist", clip.ID, clip.Track)
	}
	extent, ok := s.ExtentOf(clip.Clip, media)
	if !ok {
		return fault.New(fault.NotFound, "%s plays %s, which would not be in the project", s.clipName(clip.ID), clip.SourceName())
	}
	if clip.Nested != "" { // a nested timeline may be shortened without asking those that use it
		extent.Length = MaxLength
	}
	if len(clip.Modifiers) > effect.MaxModifiers {
		return fault.New(fault.OutOfRange, "%s would have %d modifiers; the limit is %d",
			s.clipName(clip.ID), len(clip.Modifiers), effect.MaxModifiers)
	}
	rate := s.TimelineOf(track.ID).Format.Rate
	if err := extent.CheckClip(clip.Clip, track, rate); err != nil {
		return err
	}
	switch frame := rate.Frame(); {
	case clip.Gap%frame != 0 || clip.Length%frame != 0:
		return fault.New(fault.Internal, "%s does not start and end on a frame", clip.ID)
	case clip.Start < 0:
		return fault.New(fault.OutOfRange, "%s would start at %s; the timeline starts at 0", s.clipName(clip.ID), clip.Start)
	case clip.Gap < 0:
		previous, _ := s.index(track.ID).before(clip.Clip)
		blocker := s.index(track.ID).locate(&previous)
		if _, existed := s.clips.Original(blocker.ID); !existed {
			clip, blocker = blocker, clip
		}
		return fault.New(fault.Overlap, "%s (%s) would overlap %s (%s) on %s",
			s.clipName(clip.ID), clip.Span(), s.clipName(blocker.ID), blocker.Span(), track.Name)
	}
	return nil
}

// clipName avoids the id of a clip that a refused edit would have made, since that id will never exist.
func (s *Set) clipName(name id.Clip) string {
	if _, existed := s.clips.Original(name); !existed {
		return "the new clip"
	}
	return string(name)
}
