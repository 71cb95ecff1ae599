package timeline

import (
	"slices"

	"caskfilm/internal/fault"
	"caskfilm/media/mediatime"
)

// SetSpeed makes the first of some clips play the same source at another speed, from the same start. The others keep in step with it.
//
//	before  [ A        ][ B ]
//	after   [ A  ]      [ B ]   or with a ripple  [ A  ][ B ]
func (s *Set) SetSpeed(clips []Placed, retime Retime, rippling bool, media MediaLookup) error {
	lead, frame := clips[0], s.FrameOf(clips[0].Clip)
	if extent, _ := s.ExtentOf(lead.Clip, media); extent.Still && !lead.Repeats() {
		return fault.Invalid("%s is a still, which has no speed; clip_trim changes its length", lead.ID)
	}
	retimed := make([]Placed, len(clips))
	for i, clip := range clips {
		extent, _ := s.ExtentOf(clip.Clip, media)
		if i == 0 {
			retimed[i] = Placed{Clip: clip.retimed(retime, extent, frame), Start: clip.Start}
		} else {
			retimed[i] = clip.inStepWith(lead, retimed[0], extent, frame)
		}
		if extent.Still && !clip.Repeats() {
			retimed[i].In, retimed[i].Retime = clip.In, Retime{}
		}
	}
	longer, changed := retimed[0].Length-lead.Length, !retime.TimeMap().Equal(lead.TimeMap())
	if rippling && changed {
		s.rippleRetime(clips, retimed[0], media)
	}
	for i, clip := range retimed {
		s.rewrite(clip.Clip, clip.Start-clips[i].Start)
		if rippling {
			s.shiftAfter(clip.Clip, longer)
		}
	}
	if len(clips) > 1 && (changed || retime.Reverse != lead.Reverse) {
		s.markSync(retimed)
	}
	return nil
}

// rippleRetime is the ripple for a change of speed in the first of some clips: what lies over that clip stays with its frames.
// Other clips keep their speeds, so only a still's end follows too.
//
//	before  V2      [ T ]
//	        V1  [ A     ][ B ]
//	after   V2    [T]
//	        V1  [ A ][ B ]
func (s *Set) rippleRetime(own []Placed, retimed Placed, media MediaLookup) {
	was, frame := own[0], s.FrameOf(own[0].Clip)
	span, longer := was.Span(), retimed.Length-was.Length
	curved := was.TimeMap().Curved() || retimed.TimeMap().Curved()
	if longer == 0 && !curved {
		return
	}
	move := func(t mediatime.Ticks) mediatime.Ticks {
		if curved && span.Contains(t) {
			return min(retimed.timeHavingPlayed(was.PlayedBy(t)).Round(frame), retimed.End())
		}
		inside := min(max(t-span.Start, 0), span.Length())
		return t - inside + inside.Scaled(retimed.Length, span.Length()).Round(frame)
	}
	r := ripple{tracks: s.RippleGroup(own[0].Track), from: span.End, by: longer, own: own}
	over := slices.DeleteFunc(s.clipsOn(r.others(), span), func(c Placed) bool { return c.Start < span.Start })
	for i, clip := range over {
		// Linked clips move as one, and the sound of a J cut goes with the picture that follows.
		linked := s.Linked(clip)
		anchor := slices.MaxFunc(linked, byStart).Start
		if anchor < span.End {
			anchor = slices.MinFunc(linked, byStart).Start
		}
		over[i].Start += move(anchor) - anchor
		if extent, _ := s.ExtentOf(clip.Clip, media); extent.Still && len(linked) == 1 {
			over[i] = over[i].Trimmed(mediatime.Span(over[i].Start, max(move(clip.End())-over[i].Start, frame)))
		}
	}
	s.shiftClips(r)
	s.rewriteAll(over)
	for _, track := range r.tracks {
		if track.Modifiers.TimeVarying() {
			s.ChangeTrack(track.ID, func(t *Track) { t.Modifiers = t.Modifiers.Retimed(move) })
		}
	}
	if r.tracks[0].FollowsRipples() {
		s.remap(r.tracks[0].Timeline, func(span mediatime.Range) mediatime.Range {
			return mediatime.Range{Start: move(span.Start), End: move(span.End)}
		})
	}
}
