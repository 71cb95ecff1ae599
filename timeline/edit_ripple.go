package timeline

import (
	"cmp"
	"slices"

	"caskfilm/internal/id"
	"caskfilm/internal/mediatime"
)

// Retrim is a nudge for a clip, which comes first, and for those linked to it.
type Retrim struct {
	Clips []Placed
	By    Nudge
}

// RippleTrim moves clips' edges in their sources. Their starts stay and later clips follow.
// Clips on other tracks that start over the frames that remain stay with those frames.
//
//	before  [ A      ][ B ]
//	after   [ A  ][ B ]
func (s *Set) RippleTrim(trims ...Retrim) {
	var ripples []ripple
	for _, trim := range trims {
		lead := trim.Clips[0]
		group := s.RippleGroup(lead.Track)
		ripples = append(ripples,
			ripple{group, lead.Start + min(max(trim.By.Start, 0), lead.Length), -trim.By.Start, trim.Clips},
			ripple{group, lead.End(), trim.By.End, trim.Clips})
	}
	s.applyRipples(ripples...)
	for _, trim := range trims {
		for _, clip := range trim.Clips {
			s.rewrite(s.nudged(clip.ID, trim.By), 0)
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

func byStart(a, b Placed) int { return cmp.Compare(a.Start, b.Start) }

func (p Placed) is(other Placed) bool { return p.ID == other.ID }

// Reorder takes a clip to a cut elsewhere on its track, and the clips that it passes make room. The total length stays.
// On the tracks that ripple with it, whatever lies wholly over one of the two parts goes with that part, as do linked clips and markers.
//
//	before  [ A ][ B   ][ C ][ D ]
//	after   [ B   ][ C ][ A ][ D ]
func (s *Set) Reorder(clip Placed, to mediatime.Ticks) {
	passed, aside := mediatime.Range{Start: clip.End(), End: to}, -clip.Length
	far := passed.Length()
	if to < clip.End() {
		passed, aside = mediatime.Range{Start: to, End: clip.Start}, clip.Length
		far = -passed.Length()
	}
	if passed.Empty() {
		return
	}
	travel := func(span mediatime.Range) mediatime.Ticks {
		switch {
		case clip.Span().Holds(span):
			return far
		case passed.Holds(span):
			return aside
		}
		return 0
	}
	stretch := mediatime.Range{Start: min(clip.Start, to), End: max(clip.End(), to)}
	group, byLink := s.RippleGroup(clip.Track), map[id.Link]mediatime.Ticks{}
	for _, own := range s.ClipsIn(clip.Track, stretch) {
		byLink[own.Link] = travel(own.Span())
	}
	var lifted, shifted []Placed
	for _, other := range s.clipsOn(s.TracksOf(s.TimelineOf(clip.Track).ID), stretch) {
		by, linked := byLink[other.Link]
		if !linked || other.Link == "" {
			if by = 0; slices.ContainsFunc(group, func(t Track) bool { return t.ID == other.Track }) {
				by = travel(other.Span())
			}
		}
		if by == far {
			lifted = append(lifted, other)
		} else if by == aside {
			shifted = append(shifted, other)
		}
	}
	s.Delete(lifted)
	for _, other := range shifted {
		s.rewrite(other.Clip, aside)
	}
	for _, other := range lifted {
		s.place(other.Clip, other.Start+far)
	}
	if group[0].FollowsRipples() {
		s.carry(group[0].Timeline, func(span mediatime.Range) mediatime.Range {
			return span.Shifted(travel(mediatime.Span((span.Start+span.End)/2, 1)))
		})
	}
}
