package timeline

import (
	"slices"

	"caskfilm/internal/id"
	"caskfilm/media/effect"
	"caskfilm/media/mediatime"
)

// swap is two neighbouring stretches of a timeline that change places.
type swap struct{ first, second mediatime.Range }

func (w swap) bounds() mediatime.Range {
	return mediatime.Range{Start: w.first.Start, End: w.second.End}
}

// offset returns how far something goes. What is not wholly in one of the two stays.
func (w swap) offset(span mediatime.Range) mediatime.Ticks {
	switch {
	case w.first.ContainsRange(span):
		return w.second.Length()
	case w.second.ContainsRange(span):
		return -w.first.Length()
	}
	return 0
}

// Reorder takes a clip to a cut elsewhere on its track, and the clips that it passes make room. The total length stays.
// On the tracks that ripple with it, whatever lies wholly over one of the two parts goes with that part,
// as do linked clips, markers and the tracks' timed modifiers.
//
//	before  [ A ][ B   ][ C ][ D ]
//	after   [ B   ][ C ][ A ][ D ]
func (s *Set) Reorder(clip Placed, to mediatime.Ticks) {
	w := swap{clip.Span(), mediatime.Range{Start: clip.End(), End: to}}
	if to < clip.End() {
		w = swap{mediatime.Range{Start: to, End: clip.Start}, clip.Span()}
	}
	if w.first.Empty() || w.second.Empty() {
		return
	}
	group := s.RippleGroup(clip.Track)
	byLink := map[id.Link]mediatime.Ticks{}
	for _, own := range s.ClipsIn(clip.Track, w.bounds()) {
		byLink[own.Link] = w.offset(own.Span())
	}
	var lifted, shifted []Placed
	far := w.offset(clip.Span())
	anchored := map[id.Track]bool{}
	for _, other := range s.clipsOn(s.TracksOf(s.TimelineOf(clip.Track).ID), w.bounds()) {
		by, linked := byLink[other.Link]
		if !linked || other.Link == "" {
			by = 0
			if slices.ContainsFunc(group, func(t Track) bool { return t.ID == other.Track }) {
				by = w.offset(other.Span())
			}
		}
		other.Start += by
		switch by {
		case 0:
			anchored[other.Track] = true
		case far:
			lifted = append(lifted, other.trimmedToZero())
		default:
			shifted = append(shifted, other.trimmedToZero())
		}
	}
	s.Delete(lifted)
	s.rewriteAll(shifted)
	for _, other := range lifted {
		s.place(other.Clip, other.Start)
	}
	for _, track := range group {
		if track.Modifiers.TimeVarying() && !anchored[track.ID] { // the modifiers of a clip that stays, stay
			s.ChangeTrack(track.ID, func(t *Track) { t.Modifiers = s.swapped(t.Modifiers, w) })
		}
	}
	if group[0].FollowsRipples() {
		s.remap(group[0].Timeline, func(span mediatime.Range) mediatime.Range {
			return span.Shifted(w.offset(mediatime.Span((span.Start+span.End)/2, 1)))
		})
	}
}

// swapped keeps a track's modifiers on their frames. One whose frames are parted becomes several.
func (s *Set) swapped(modifiers effect.Stack, w swap) (moved effect.Stack) {
	for _, m := range modifiers {
		pieces := w.pieces(m)
		moved = slices.Concat(moved, pieces[:1], pieces[1:].WithNewIDs(s.ids))
	}
	return moved
}

func (w swap) pieces(m effect.Modifier) (pieces effect.Stack) {
	lifetime := mediatime.Span(0, MaxLength)
	moving := false
	if m.Span != nil {
		lifetime = *m.Span
	}
	for _, keys := range m.Keys {
		moving = moving || keys[0].Time < w.second.End && keys[len(keys)-1].Time > w.first.Start
	}
	if !lifetime.Overlaps(w.bounds()) || !moving && lifetime.ContainsRange(w.bounds()) {
		return effect.Stack{m}
	}
	for _, part := range []mediatime.Range{{End: w.first.Start}, w.second, w.first, {Start: w.second.End, End: MaxLength}} {
		part = part.Intersect(lifetime)
		if part.Empty() {
			continue
		}
		piece := m
		by := w.offset(part)
		if moving {
			piece = m.Retimed(func(t mediatime.Ticks) mediatime.Ticks { return t + by })
		}
		piece.Span = new(part.Shifted(by))
		if last := len(pieces) - 1; !moving && last >= 0 && pieces[last].Span.End == piece.Span.Start {
			pieces[last].Span.End = piece.Span.End
		} else {
			pieces = append(pieces, piece)
		}
	}
	return pieces
}
