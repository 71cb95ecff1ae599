package film

import (
	"fmt"
	"image"
	"reflect"
	"slices"

	"caskfilm/captions"
	"caskfilm/internal/id"
	"caskfilm/timeline"
)

// Unframed is what a draft has changed in a version, and may have to look at the footage for.
type Unframed struct {
	Version id.Timeline
	timeline.Mirrored
	Captions []id.Captions
}

// TakeUnframed returns what has changed in versions since it was last asked.
func (s *State) TakeUnframed() (unframed []Unframed) {
	unframed, s.unframed = s.unframed, nil
	return unframed
}

// Reframe makes a version from its original, or makes it again. One without an id is new.
func (s *State) Reframe(version timeline.Timeline) id.Timeline {
	if version.ID == "" {
		version.ID = id.Next[id.Timeline](s.IDs)
	}
	s.Timelines.All.Put(version.ID, version)
	if !slices.ContainsFunc(s.Timelines.TracksOf(version.ID), func(track timeline.Track) bool { return track.Origin != "" }) {
		// In format 1, only clips say where they came from.
		s.Timelines.MarkersOn(version.ID).Replace(nil)
		s.Captions.Adopt(version, func(captions.Track) bool { return true })
	}
	s.remade = append(s.remade, version.ID)
	s.mirror(version, true)
	return version.ID
}

// MirrorVersions brings every live version into line with its original, in a state that was not made by edits.
func (s *State) MirrorVersions() {
	for _, version := range s.Timelines.Versions() {
		_, exists := s.Timelines.All.Get(version.Reframing.From)
		switch {
		case !version.IsLive():
		case !exists || slices.Contains(s.Timelines.Originals(version), version.ID):
			s.Timelines.All.Put(version.ID, version.WithState(timeline.Detached))
		default:
			s.mirror(version, true)
		}
	}
}

// settleVersions carries an edit into the live versions of what it changed, and records what it did to a version itself.
func (s *State) settleVersions() (warnings []string) {
	for _, version := range s.Timelines.Versions() {
		if _, existed := s.Timelines.All.Original(version.ID); !existed || slices.Contains(s.remade, version.ID) {
			continue
		}
		if state, warning := s.settleVersion(version); state != version.Reframing.State {
			s.Timelines.All.Put(version.ID, version.WithState(state))
			warnings = append(warnings, warning)
		}
	}
	return warnings
}

// settleVersion returns the state that a version is now in, and why if that is another.
func (s *State) settleVersion(version timeline.Timeline) (_ timeline.VersionState, warning string) {
	name, from, state := version.ID, version.Reframing.From, version.Reframing.State
	if _, exists := s.Timelines.All.Get(from); !exists {
		if state == "" {
			return state, ""
		}
		return timeline.Detached, fmt.Sprintf("%s was a version of %s, and is now a film of its own.", name, from)
	}
	originalEdited := s.Timelines.Edited(from) || s.Captions.Edited(from)
	keptCut := s.Timelines.NoteOverrides(version)
	keptCaptions := s.Captions.NoteOverrides(name)
	switch {
	case state == timeline.Forked && originalEdited:
		return timeline.Stale, fmt.Sprintf("%s has a cut of its own, so it does not have this change to %s, and is now stale.", name, from)
	case state != timeline.Live:
		return state, ""
	case !originalEdited && !(keptCut && keptCaptions):
		return timeline.Forked, fmt.Sprintf("%s no longer follows %s, since this edit is more than a change of framing or style. "+
			"To change both, undo it and make it in %[2]s.", name, from)
	case !keptCut: // an edit of everything that plays an asset or a card reaches both, and the original's is the one that counts
		s.Timelines.RevertClips(name)
	}
	version, timeMap := s.Timelines.RippleVersion(version)
	if version.Reframing.ShownSpan().Empty() {
		return timeline.Detached, fmt.Sprintf("All that %s showed of %s has been cut out, so it stays as it was, as a film of its own.", name, from)
	}
	if timeMap != nil {
		s.Captions.Ripple(name, timeMap)
	}
	s.mirror(version, false)
	return state, ""
}

func (s *State) mirror(version timeline.Timeline, whole bool) {
	options := timeline.MirrorOptions{Media: s.Extent, Pictures: s.pictureOf, Replaced: s.replacedAssets(), Whole: whole}
	unframed := Unframed{Version: version.ID}
	unframed.Mirrored = s.Timelines.Mirror(version, options)
	unframed.Captions = s.Captions.Mirror(version, whole)
	s.unframed = append(s.unframed, unframed)
}

// replacedAssets lists those that this draft has given another picture.
func (s *State) replacedAssets() []id.Asset {
	return slices.DeleteFunc(s.Assets.Touched(), func(name id.Asset) bool {
		was, existed := s.Assets.Original(name)
		now, _ := s.Assets.Get(name)
		return !existed || was.Fingerprint == now.Fingerprint && reflect.DeepEqual(was.Media.Picture, now.Media.Picture)
	})
}

func (s *State) pictureOf(clip timeline.Clip) (size image.Point, fills bool) {
	if inner, nested := s.Timelines.All.Get(clip.Nested); nested {
		return inner.Format.Size(), true
	}
	asset, _ := s.Assets.Get(clip.Asset)
	if asset.Media.Picture == nil {
		return size, false
	}
	return image.Pt(asset.Media.Picture.DisplaySize()), !asset.Media.Picture.Alpha || clip.Fit.Mode == timeline.Cover
}

// IsStale reports whether a timeline is a copy that its original has left behind.
func (s *State) IsStale(version timeline.Timeline) bool {
	if version.Reframing == nil {
		return false
	}
	if _, exists := s.Timelines.All.Get(version.Reframing.From); exists && version.Reframing.State == "" {
		return !s.Timelines.MatchesOriginal(version) || !s.Captions.MatchesOriginal(version)
	}
	return version.Reframing.State == timeline.Stale
}
