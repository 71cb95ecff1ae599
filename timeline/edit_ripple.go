package timeline

import (
	"cmp"
	"slices"

	"caskfilm/internal/id"
	"caskfilm/internal/mediatime"
)

// ripple moves whatever starts at or after a time on a group of tracks.
// It never cuts a clip: one that lies across that time stays, and may block the rest.
type ripple struct {
	tracks   []Track
	from, by mediatime.Ticks
}

// applyRipples reads every time before it moves anything, so each ripple is stated in the times before the edit.
func (s *Set) applyRipples(ripples []ripple) {
	moves := map[id.Clip]mediatime.Ticks{}
	for _, r := range ripples {
		for _, track := range r.tracks {
			if first, ok := s.index(track.ID).firstFrom(r.from); ok {
				moves[first.ID] += r.by
			}
		}
	}
	for clip, by := range moves {
		s.shift(clip, by)
	}
}

// RippleTrim changes a clip's source window. Its start stays and later clips follow.
// Clips on other tracks that start over the frames that remain stay with those frames.
//
//	before  [ A      ][ B ]
//	after   [ A  ][ B ]
func (s *Set) RippleTrim(clip Placed, window mediatime.Range) {
	group := s.rippleGroup(clip.Track)
	others := slices.DeleteFunc(slices.Clone(group), func(t Track) bool { return t.ID == clip.Track })
	headCut := window.Start - clip.In
	s.applyRipples([]ripple{
		{others, clip.Start + min(max(headCut, 0), clip.Length), -headCut},
		{others, clip.End(), window.End - clip.Window().End},
	})
	s.setWindow(clip.ID, window, 0)
	s.shiftAfter(clip.Clip, window.Length()-clip.Length)
}

// RippleDelete removes clips and closes the gaps. Time that two of them share is closed once.
//
//	before  [ A ][ B ][ C ]
//	after   [ A ][ C ]
func (s *Set) RippleDelete(clips []Placed) {
	s.Delete(clips)
	clips = slices.SortedFunc(slices.Values(clips), func(a, b Placed) int { return cmp.Compare(a.Start, b.Start) })
	var ripples []ripple
	latest := map[id.Track]int{} // each group's latest ripple, under the group's first track
	for _, clip := range clips {
		group := s.rippleGroup(clip.Track)
		if i, ok := latest[group[0].ID]; ok && clip.Start < ripples[i].from {
			more := max(clip.End()-ripples[i].from, 0)
			ripples[i].from += more
			ripples[i].by -= more
			continue
		}
		latest[group[0].ID] = len(ripples)
		ripples = append(ripples, ripple{group, clip.End(), -clip.Length})
	}
	s.applyRipples(ripples)
}
