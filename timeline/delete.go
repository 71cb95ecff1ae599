package timeline

import (
	"slices"

	"caskfilm/internal/id"
	"caskfilm/media/mediatime"
)

// Delete removes clips and leaves gaps.
//
//	before  [ A ][ B ][ C ]
//	after   [ A ]     [ C ]
func (s *Set) Delete(clips []Placed) {
	for _, clip := range clips {
		s.remove(clip.ID)
	}
}

// RippleDelete removes clips, and others that go with them, and closes the gaps that the first leave. Time that two share is closed once.
//
//	before  [ A ][ B ][ C ]
//	after   [ A ][ C ]
func (s *Set) RippleDelete(clips, linked []Placed) {
	s.Delete(slices.Concat(clips, linked))
	clips = slices.SortedFunc(slices.Values(clips), byStart)
	var ripples []ripple
	latest := map[id.Track]int{} // each group's latest ripple, under the group's first track
	for _, clip := range clips {
		group := s.RippleGroup(clip.Track)
		if i, ok := latest[group[0].ID]; ok && clip.Start < ripples[i].from {
			more := max(clip.End()-ripples[i].from, 0)
			ripples[i].from += more
			ripples[i].by -= more
			continue
		}
		latest[group[0].ID] = len(ripples)
		ripples = append(ripples, ripple{tracks: group, from: clip.End(), by: -clip.Length})
	}
	early := s.leadingSound(ripples)
	s.applyRipples(ripples...)
	for name, by := range early {
		clip, _ := s.clips.Get(name)
		s.rewrite(clip, by)
	}
	for name := range early {
		clip, _ := s.Clip(name)
		s.rewriteAll([]Placed{clip.trimmedToZero()})
	}
}

// leadingSound finds the clips that some ripples would leave behind although they are linked to the first that moves, as in a J cut.
func (s *Set) leadingSound(ripples []ripple) map[id.Clip]mediatime.Ticks {
	early := map[id.Clip]mediatime.Ticks{}
	for _, r := range ripples {
		across := s.clipsOn(r.tracks, mediatime.Span(r.from, 1))
		for _, clip := range across {
			linkedAtCut := func(c Placed) bool { return c.Link == clip.Link && c.Start == r.from }
			if clip.Link != "" && clip.Start < r.from && slices.ContainsFunc(across, linkedAtCut) {
				early[clip.ID] += r.by
			}
		}
	}
	return early
}
