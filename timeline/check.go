package timeline

import (
	"slices"

	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/internal/mediatime"
)

// Check judges a draft, looking only at what it touched and at the clips that depend on that.
// After it passes, the draft is a snapshot that is safe to share.
func (s *Set) Check(media Media, changedAssets []id.Asset) error {
	for _, name := range s.Timelines.Touched() {
		if film, ok := s.Timelines.Get(name); ok {
			if err := film.Format.Check(); err != nil {
				return err
			}
		}
	}
	for _, name := range s.Tracks.Touched() {
		if track, ok := s.Tracks.Get(name); ok && s.TimelineOf(name).ID == "" {
			return fault.New(fault.Internal, "%s belongs to %s, which does not exist", name, track.Timeline)
		}
	}
	for _, name := range s.suspects(changedAssets) {
		if clip, ok := s.Clip(name); ok {
			if err := s.checkClip(clip, media); err != nil {
				return err
			}
		}
	}
	for track := range s.edited {
		if end := s.TrackEnd(track); end > MaxLength {
			return fault.New(fault.OutOfRange, "the timeline would end at %s; the limit is %s (24 hours)", end, MaxLength)
		}
	}
	return nil
}

// suspects lists the clips that this draft may have made wrong.
func (s *Set) suspects(changedAssets []id.Asset) []id.Clip {
	suspects, tracks, films := s.clips.Touched(), s.Tracks.Touched(), s.Timelines.Touched()
	if len(changedAssets)+len(tracks)+len(films) == 0 {
		return suspects
	}
	for clip := range s.clips.Values() {
		track, _ := s.Tracks.Get(clip.Track)
		if among(changedAssets, clip.Asset) || among(tracks, clip.Track) || among(films, track.Timeline) {
			suspects = append(suspects, clip.ID)
		}
	}
	return suspects
}

func among[T id.ID](sorted []T, name T) bool {
	_, found := slices.BinarySearchFunc(sorted, name, id.Compare)
	return found
}

func (s *Set) checkClip(clip Placed, media Media) error {
	track, ok := s.Tracks.Get(clip.Track)
	if !ok {
		return fault.New(fault.Internal, "%s is on %s, which does not exist", clip.ID, clip.Track)
	}
	extent, ok := media(clip.Asset)
	if !ok {
		return fault.New(fault.NotFound, "%s plays %s, which would not be in the library", s.describe(clip.ID), clip.Asset)
	}
	rate := s.TimelineOf(track.ID).Format.Rate
	if err := extent.Admits(clip.Clip, track, rate); err != nil {
		return err
	}
	switch frame := rate.Frame(); {
	case clip.Gap%frame != 0 || clip.Length%frame != 0:
		return fault.New(fault.Internal, "%s does not start and end on a frame", clip.ID)
	case clip.Start < 0:
		return fault.New(fault.OutOfRange, "%s would start at %s; the timeline starts at 0", s.describe(clip.ID), clip.Start)
	case clip.Gap < 0:
		previous, _ := s.index(track.ID).before(clip.Clip)
		blocker := s.index(track.ID).locate(previous)
		if _, existed := s.clips.Original(blocker.ID); !existed {
			clip, blocker = blocker, clip
		}
		return fault.New(fault.Overlap, "%s (%s) would overlap %s (%s) on %s", s.describe(clip.ID), clip.Span(), s.describe(blocker.ID), blocker.Span(), track.Name)
	}
	return nil
}

// Admits refuses a clip that asks for what its media does not have.
func (e Extent) Admits(clip Clip, track Track, rate mediatime.Rate) error {
	switch {
	case !e.Picture && !e.Sound:
		return fault.New(fault.InvalidArgument, "%s has neither picture nor sound, so it cannot be a clip", clip.Asset)
	case track.Kind == Video && !e.Picture:
		return fault.New(fault.InvalidArgument, "%s has no picture and cannot go on video track %s; use an audio or music track", clip.Asset, track.Name)
	case track.Kind != Video && !e.Sound:
		return fault.New(fault.InvalidArgument, "%s has no sound and cannot go on %s track %s; use a video track", clip.Asset, track.Kind, track.Name)
	case !e.Still && (clip.In < 0 || clip.In >= e.Length || clip.Length > e.Longest(clip.In, rate.Frame())):
		return fault.New(fault.OutOfRange, "%s of %s does not exist; in and out must lie within %s",
			clip.Window(), clip.Asset, mediatime.Span(0, e.Length))
	case clip.Length < rate.Frame():
		return fault.New(fault.OutOfRange, "%s of %s has no frames; a clip lasts at least one (%s), so out must be after in",
			clip.Window(), clip.Asset, rate.Frame())
	case clip.Length > MaxLength || clip.In.Abs() > MaxLength:
		return fault.New(fault.OutOfRange, "%s of %s is too long; the limit is %s (24 hours)", clip.Window(), clip.Asset, MaxLength)
	}
	return nil
}

// describe avoids the id of a clip that a refused edit would have made, since that id will never exist.
func (s *Set) describe(name id.Clip) string {
	if _, existed := s.clips.Original(name); !existed {
		return "the new clip"
	}
	return string(name)
}
