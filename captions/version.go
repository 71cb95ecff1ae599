package captions

import (
	"reflect"
	"slices"

	"caskfilm/internal/id"
	"caskfilm/media/mediatime"
	"caskfilm/timeline"
)

// Edited reports whether this draft has changed a timeline's tracks or their cues.
func (s *Set) Edited(film id.Timeline) bool {
	for _, name := range s.Tracks.Touched() {
		was, _ := s.Tracks.Original(name)
		now, _ := s.Tracks.Get(name)
		if (was.Timeline == film || now.Timeline == film) && !reflect.DeepEqual(was, now) {
			return true
		}
	}
	return slices.ContainsFunc(s.TracksOf(film), func(track Track) bool { return s.CuesOn(track.ID).Edited() })
}

// NoteOverrides records what this draft has chosen for the tracks that a version has from its original.
// It reports whether it left those tracks there, with the original's cues.
func (s *Set) NoteOverrides(version id.Timeline) (onlyOverrides bool) {
	onlyOverrides = !slices.ContainsFunc(s.TracksOf(version), func(track Track) bool { return s.CuesOn(track.ID).TwinsEdited() })
	for _, name := range s.Tracks.Touched() {
		was, _ := s.Tracks.Original(name)
		now, remains := s.Tracks.Get(name)
		original, exists := s.Tracks.Get(was.Origin)
		switch {
		case was.Timeline != version || !exists:
		case !remains:
			onlyOverrides = false
		default:
			now.Overrides = now.Overrides.AfterEdit(was.settings(), now.settings(), original.settings())
			s.Tracks.Put(name, now)
		}
	}
	return onlyOverrides
}

// settings returns the track with only what a version may override.
func (t Track) settings() Track {
	t.ID, t.Timeline, t.Origin = "", "", ""
	t.Overrides, t.MovedY = nil, nil
	return t
}

// Mirror gives a version its original's tracks and cues, and returns the tracks that are new or have changed. Its own tracks stay.
func (s *Set) Mirror(version timeline.Timeline, whole bool) (changed []id.Captions) {
	s.Adopt(version, func(own Track) bool { return s.CuesOn(own.ID).Len() == 0 })
	others := s.TracksOf(version.ID)
	for _, original := range s.TracksOf(version.Reframing.From) {
		var earlier Track
		if i := slices.IndexFunc(others, func(t Track) bool { return t.Origin == original.ID }); i >= 0 {
			earlier = others[i]
			others = slices.Delete(others, i, i+1)
		}
		twin := s.twin(original, earlier, version.ID)
		if !reflect.DeepEqual(twin, earlier) {
			s.Tracks.Put(twin.ID, twin)
			changed = append(changed, twin.ID)
		}
		if whole || earlier.ID == "" || version.Reframing.Span != nil || s.CuesOn(original.ID).Edited() || s.CuesOn(twin.ID).Edited() {
			s.CuesOn(twin.ID).Mirror(s.cuesIn(original.ID, version.Reframing.ShownSpan(), twin.ID), s.ids)
		}
	}
	for _, track := range others {
		if track.Origin != "" {
			s.RemoveTrack(track.ID)
		}
	}
	return changed
}

// Adopt makes some of a version's own tracks the twins of the original's that would say the same.
// They keep their styles, and lose their cues.
func (s *Set) Adopt(version timeline.Timeline, may func(Track) bool) {
	for _, original := range s.TracksOf(version.Reframing.From) {
		tracks := s.TracksOf(version.ID)
		i := slices.IndexFunc(tracks, func(own Track) bool { return own.Origin == "" && own.saysTheSame(original) && may(own) })
		if i < 0 || slices.ContainsFunc(tracks, func(t Track) bool { return t.Origin == original.ID }) {
			continue
		}
		own := tracks[i]
		own.Origin, own.Overrides = original.ID, own.Overrides.AfterEdit(original.settings(), own.settings(), original.settings())
		s.Tracks.Put(own.ID, own)
		s.CuesOn(own.ID).Replace(nil)
	}
}

func (t Track) saysTheSame(other Track) bool {
	return t.Language == other.Language && t.Spoken == other.Spoken
}

// twin returns the track that should stand for one of the original's, in place of any earlier one.
func (s *Set) twin(original, earlier Track, version id.Timeline) Track {
	twin := original
	twin.ID, twin.Timeline, twin.Origin = earlier.ID, version, original.ID
	twin.Overrides, twin.MovedY = earlier.Overrides, earlier.MovedY
	if earlier.ID == "" {
		twin.ID = id.Next[id.Captions](s.ids)
	}
	twin.Overrides.Apply(&twin, earlier)
	return twin
}

// cuesIn lists what a span shows of a track's cues, as another track would have them from 0.
func (s *Set) cuesIn(track id.Captions, span mediatime.Range, other id.Captions) (cues []Cue) {
	for _, cue := range s.CuesOn(track).All() {
		if shown := cue.Span().Intersect(span); !shown.Empty() {
			cue.Track, cue.Start, cue.Length = other, shown.Start-span.Start, shown.Length()
			cues = append(cues, cue)
		}
	}
	return cues
}

// MatchesOriginal reports whether a copy has each of its original's tracks, with the same cues.
func (s *Set) MatchesOriginal(version timeline.Timeline) bool {
	sameCue := func(a, b Cue) bool { return a.Text == b.Text && a.Span() == b.Span() }
	for _, original := range s.TracksOf(version.Reframing.From) {
		matches := func(own Track) bool {
			cues := s.cuesIn(original.ID, version.Reframing.ShownSpan(), own.ID)
			return own.saysTheSame(original) && slices.EqualFunc(cues, s.CuesOn(own.ID).All(), sameCue)
		}
		if !slices.ContainsFunc(s.TracksOf(version.ID), matches) {
			return false
		}
	}
	return true
}
