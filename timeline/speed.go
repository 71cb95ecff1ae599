package timeline

import (
	"slices"

	"caskfilm/internal/fault"
	"caskfilm/media/effect"
	"caskfilm/media/mediatime"
)

// The slowest and the fastest that a clip plays.
const MinSpeed, MaxSpeed = 0.1, 16

// Retime is the speed and direction in which a clip plays its source.
type Retime struct {
	Speed   mediatime.Speed `json:"speed,omitzero"`
	Reverse bool            `json:"reverse,omitempty"`
	// Varispeed lets the pitch follow the speed, as a tape's does.
	Varispeed bool `json:"varispeed,omitempty"`
}

// SetSpeed makes the first of some clips play the same source at another speed, from the same start. The others keep in step with it.
//
//	before  [ A        ][ B ]
//	after   [ A  ]      [ B ]   or with a ripple  [ A  ][ B ]
func (s *Set) SetSpeed(clips []Placed, retime Retime, rippling bool, media MediaLookup) error {
	lead, frame := clips[0], s.FrameOf(clips[0].Clip)
	if extent, _ := s.ExtentOf(lead.Clip, media); extent.Still && !lead.Repeats() {
		return fault.Invalid("%s is a still, which has no speed; clip_trim changes its length", lead.ID)
	}
	reversed := retime.Reverse != lead.Reverse
	ratio := retime.Speed.Factor() / lead.Speed.Factor()
	retimed := make([]Placed, len(clips))
	for i, clip := range clips {
		own := retime
		offset := clip.Start - lead.Start
		if clip.Speed != lead.Speed { // as that of a clip whose drift was corrected is
			own.Speed = mediatime.SpeedNear(clip.Speed.Factor()*ratio, frame)
		}
		own.Reverse = clip.Reverse != reversed
		if reversed {
			offset = lead.End() - clip.End()
		}
		extent, _ := s.ExtentOf(clip.Clip, media)
		start := lead.Start + retime.Speed.ToTimeline(lead.Speed.ToSource(offset)).Round(frame)
		retimed[i] = Placed{Clip: clip.retimed(own, extent, frame), Start: start}
		if extent.Still && !clip.Repeats() {
			retimed[i].Retime = Retime{}
		}
	}
	longer := retimed[0].Length - lead.Length
	if rippling && longer != 0 {
		s.rippleRetime(clips, longer, media)
	}
	for i, clip := range retimed {
		s.rewrite(clip.Clip, clip.Start-clips[i].Start)
		if rippling {
			s.shiftAfter(clip.Clip, longer)
		}
	}
	if len(clips) > 1 && retime != lead.Retime {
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
func (s *Set) rippleRetime(own []Placed, longer mediatime.Ticks, media MediaLookup) {
	span, frame := own[0].Span(), s.FrameOf(own[0].Clip)
	move := func(t mediatime.Ticks) mediatime.Ticks {
		inside := min(max(t-span.Start, 0), span.Length())
		return t - inside + inside.Scaled(span.Length()+longer, span.Length()).Round(frame)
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

func (c Clip) retimed(retime Retime, extent Extent, frame mediatime.Ticks) Clip {
	// Keys stay on their source frames, so that a mask still follows its subject. Under a reversed clip they are stored mirrored.
	mirror := func() {
		if sum := 2*c.KeyOffset + c.SourceRange().Length(); c.Reverse {
			c.Modifiers = c.Modifiers.Map(func(m effect.Modifier) effect.Modifier { return m.Mirrored(sum, c.Speed.ToSource(frame)) })
		}
	}
	played := c.SourceRange().Length()
	mirror()
	same := c.Speed == retime.Speed
	c.Retime = retime
	if !same {
		c.Length = min(max(retime.Speed.ToTimeline(played).Round(frame), frame), extent.allowedLength(c, frame))
		c.fitFades()
		if c.Backtimed != 0 {
			c.Backtimed = c.Length
		}
	}
	mirror()
	return c
}
