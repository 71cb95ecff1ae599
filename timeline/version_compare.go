package timeline

import (
	"reflect"
	"slices"
)

// MatchesOriginal reports whether a copy still has its original's cut. Its framing, and what was added to it, do not count.
func (s *Set) MatchesOriginal(version Timeline) bool {
	span, tracks := version.Reframing.ShownSpan(), s.TracksOf(version.ID)
	twins := 0
	for _, clip := range s.clipsOn(tracks, Always) {
		if clip.Origin != "" {
			twins++
		}
	}
	for _, track := range s.TracksOf(version.Reframing.From) {
		for _, part := range s.partsIn(track, span) {
			found, exists := s.twinOf(part.ID, version.ID)
			twin, _ := s.Clip(found.ID)
			if !exists || twin.Start != part.Start-span.Start || !twin.sameCut(part.Clip) || !s.TrackOf(found).sameMix(track) {
				return false
			}
			twins--
		}
	}
	return twins == 0
}

// sameCut reports whether two clips play and say the same, however they are framed.
func (c Clip) sameCut(other Clip) bool {
	plain := func(c Clip) Clip {
		c = c.withoutFraming()
		c.Track = ""
		return c
	}
	return plain(c).playsLike(plain(other)) && c.design().Title.FullText() == other.design().Title.FullText()
}

// sameMix reports whether two tracks are at the same level, and have the same kinds of modifier.
func (t Track) sameMix(other Track) bool {
	plain := func(t Track) Track {
		return Track{Kind: t.Kind, Disabled: t.Disabled, Muted: t.Muted, Gain: t.Gain}
	}
	return reflect.DeepEqual(plain(t), plain(other)) && slices.EqualFunc(t.Modifiers, other.Modifiers, sameOverride)
}
