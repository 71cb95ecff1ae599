package timeline

import (
	"slices"

	"caskfilm/internal/id"
	"caskfilm/media/mediatime"
)

// ClipTrim is a nudge for a clip, which comes first, and for those linked to it.
type ClipTrim struct {
	Clips []Placed
	By    TrimDelta
}

// RippleTrim moves clips' edges in their sources. Their starts stay and later clips follow.
// Clips on other tracks that start over the frames that remain stay with those frames.
//
//	before  [ A      ][ B ]
//	after   [ A  ][ B ]
func (s *Set) RippleTrim(trims ...ClipTrim) {
	var ripples []ripple
	for _, trim := range trims {
		lead := trim.Clips[0]
		group := s.RippleGroup(lead.Track)
		ripples = append(ripples,
			ripple{tracks: group, from: lead.Start + min(max(trim.By.Start, 0), lead.Length), by: -trim.By.Start, own: trim.Clips},
			ripple{tracks: group, from: lead.End(), by: trim.By.End, own: trim.Clips})
	}
	s.applyRipples(ripples...)
	for _, trim := range trims {
		for _, clip := range trim.Clips {
			s.rewrite(s.trimmedBy(clip.ID, trim.By), 0)
			s.shiftAfter(clip.Clip, trim.By.End-trim.By.Start)
		}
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

// trimmedToZero trims off the lead of a J cut that has come to the start of the film.
func (p Placed) trimmedToZero() Placed {
	if p.Start >= 0 || p.End() <= 0 {
		return p
	}
	return p.TrimmedBy(TrimDelta{Start: -p.Start})
}

// leadingSound finds the clips that some ripples would leave behind although they are linked to the first that moves, as in a J cut.
func (s *Set) leadingSound(ripples []ripple) map[id.Clip]mediatime.Ticks {
	early := map[id.Clip]mediatime.Ticks{}
	for _, r := range ripples {
		across := s.clipsOn(r.tracks, mediatime.Span(r.from, 1))
		for _, clip := range across {
			if clip.Link != "" && clip.Start < r.from && slices.ContainsFunc(across, func(c Placed) bool { return c.Link == clip.Link && c.Start == r.from }) {
				early[clip.ID] += r.by
			}
		}
	}
	return early
}
