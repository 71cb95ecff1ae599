package timeline

import (
	"caskfilm/internal/id"
	"caskfilm/media/mediatime"
)

// TrimDelta is how much later each edge of a clip goes.
type TrimDelta struct{ Start, End mediatime.Ticks }

// TrimmedBy returns the clip with its edges moved.
func (p Placed) TrimmedBy(by TrimDelta) Placed {
	return p.Trimmed(mediatime.Range{Start: p.Start + by.Start, End: p.End() + by.End})
}

// trimmedBy reads the clip afresh, since an edit may come to it twice.
func (s *Set) trimmedBy(name id.Clip, by TrimDelta) Clip {
	clip, _ := s.clips.Get(name)
	return Placed{Clip: clip}.TrimmedBy(by).Clip
}

// Trim moves the edges of some clips. The frames that remain keep their times.
//
//	before  [ A      ][ B ]
//	after     [ A  ]  [ B ]
func (s *Set) Trim(clips []Placed, by TrimDelta) {
	for _, clip := range clips {
		s.rewrite(s.trimmedBy(clip.ID, by), by.Start)
	}
}

// Roll moves the cut between two clips, each given with those linked to it. The outer edges stay.
//
//	before  [ A     ][ B     ]
//	after   [ A        ][ B  ]
func (s *Set) Roll(outgoing, incoming []Placed, by mediatime.Ticks) {
	s.Trim(outgoing, TrimDelta{End: by})
	s.Trim(incoming, TrimDelta{Start: by})
}

// Slide moves some clips between their neighbours, which absorb it.
//
//	before  [ A   ][ B ][ C   ]
//	after   [ A     ][ B ][ C ]
func (s *Set) Slide(before, clips, after []Placed, by mediatime.Ticks) {
	for _, clip := range clips {
		s.rewrite(clip.Clip, by)
	}
	s.Roll(before, after, by)
}

// Slip makes the first of some clips play from some source time later, and keeps the others in step. Keys and fades stay where they are.
//
//	before  ··[ 2345 ]····
//	after   ····[ 4567 ]··   in the same place
func (s *Set) Slip(clips []Placed, by mediatime.Ticks) {
	lead := clips[0]
	for _, clip := range clips {
		step := by
		if clip.Speed != lead.Speed {
			step = clip.Speed.ToSource(lead.Speed.ToTimeline(by))
		}
		if clip.Reverse != lead.Reverse {
			step = -step
		}
		s.Change(clip.ID, func(c *Clip) { c.In += step })
		if clip.Follows() { // its path stays with the picture, unlike other keys
			s.SetPath(clip.ID, s.Path(clip.Clip))
		}
	}
}

// ClipTrim is a trim for a clip, which comes first, and for those linked to it.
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

// trimmedToZero trims off the lead of a J cut that has come to the start of the film.
func (p Placed) trimmedToZero() Placed {
	if p.Start >= 0 || p.End() <= 0 {
		return p
	}
	return p.TrimmedBy(TrimDelta{Start: -p.Start})
}

// TrimTo returns the trim that gives a clip a length and keeps its in point. A reversed clip plays that last, so its start moves.
func (c Clip) TrimTo(length mediatime.Ticks) TrimDelta {
	if c.Reverse {
		return TrimDelta{Start: c.Length - length}
	}
	return TrimDelta{End: length - c.Length}
}
