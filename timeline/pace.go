package timeline

import (
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/internal/mediatime"
	"caskfilm/timeline/effect"
)

// The slowest and the fastest that a clip plays.
const MinSpeed, MaxSpeed = 0.1, 16

// Pace is how a clip goes through its source.
type Pace struct {
	Speed   mediatime.Speed `json:"speed,omitzero"`
	Reverse bool            `json:"reverse,omitempty"`
	// Varispeed lets the pitch follow the speed, as a tape's does.
	Varispeed bool `json:"varispeed,omitempty"`
}

// SetPace makes the first of some clips play the same source at another pace, from the same start. The others keep in step with it.
//
//	before  [ A        ][ B ]
//	after   [ A  ]      [ B ]   or with a ripple  [ A  ][ B ]
func (s *Set) SetPace(clips []Placed, pace Pace, rippling bool, media Media) error {
	lead, frame := clips[0], s.FrameOf(clips[0].Clip)
	if extent, _ := s.ExtentOf(lead.Clip, media); extent.Still {
		return fault.New(fault.InvalidArgument, "%s is a still, which has no speed; clip_trim changes its length", lead.ID)
	}
	turned, faster := pace.Reverse != lead.Reverse, pace.Speed.Factor()/lead.Speed.Factor()
	paced := make([]Placed, len(clips))
	for i, clip := range clips {
		own, offset := pace, clip.Start-lead.Start
		if clip.Speed != lead.Speed { // as that of a clip whose drift was corrected is
			own.Speed = mediatime.SpeedNear(clip.Speed.Factor()*faster, frame)
		}
		if own.Reverse = clip.Reverse != turned; turned {
			offset = lead.End() - clip.End()
		}
		extent, _ := s.ExtentOf(clip.Clip, media)
		paced[i] = Placed{clip.paced(own, extent, frame), lead.Start + pace.Speed.Takes(lead.Speed.Covers(offset)).Round(frame)}
		if extent.Still {
			paced[i].Pace = Pace{}
		}
	}
	longer := paced[0].Length - lead.Length
	if rippling {
		s.applyRipples(ripple{s.RippleGroup(lead.Track), lead.End(), longer, clips})
	}
	for i, clip := range paced {
		if s.rewrite(clip.Clip, clip.Start-clips[i].Start); rippling {
			s.shiftAfter(clip.Clip, longer)
		}
	}
	if len(clips) > 1 && pace != lead.Pace {
		s.markSync(paced)
	}
	return nil
}

func (c Clip) paced(pace Pace, extent Extent, frame mediatime.Ticks) Clip {
	// Keys stay on their source frames, so that a mask still follows its subject. Under a reversed clip they are stored mirrored.
	mirror := func() {
		if sum := 2*c.Phase + c.Window().Length(); c.Reverse {
			c.Modifiers = c.Modifiers.Map(func(m effect.Modifier) effect.Modifier { return m.Mirrored(sum, c.Speed.Covers(frame)) })
		}
	}
	played := c.Window().Length()
	mirror()
	same := c.Speed == pace.Speed
	if c.Pace = pace; !same {
		c.Length = min(max(pace.Speed.Takes(played).Round(frame), frame), extent.Longest(c, frame))
		c.PictureFade, c.SoundFade = c.PictureFade.Within(c.Length), c.SoundFade.Within(c.Length)
		if c.Finale != 0 {
			c.Finale = c.Length
		}
	}
	mirror()
	return c
}

// Frozen returns a new clip that holds the frame which this one shows at a time, treated as it is then.
func (p Placed) Frozen(at, length, frame mediatime.Ticks) Clip {
	still := func(m effect.Modifier) effect.Modifier { return m.HeldAt(p.KeyTime(at)) }
	acting := p.Seen().Modifiers.Map(still).Plain()
	return Clip{Track: p.Track, Length: length, Asset: p.Asset, Nested: p.Nested, Held: new(p.Shows(at, frame)), Fit: p.Fit, Modifiers: acting}
}

// Replace makes the first of some clips play other media from a source time. Those of the rest that played the same media follow.
func (s *Set) Replace(clips []Placed, with Clip, still bool) (replaced []id.Clip) {
	lead := clips[0]
	for i, clip := range clips {
		if i > 0 && (clip.Graphic() || clip.Plays() != lead.Plays()) {
			continue
		}
		replaced = append(replaced, clip.ID)
		s.Change(clip.ID, func(c *Clip) {
			c.Asset, c.Nested, c.Title, c.Shape, c.Held = with.Asset, with.Nested, nil, nil, nil
			if c.In, c.Sync = c.In+with.In-lead.In, c.Sync+with.In-lead.In; still && c.Pace != (Pace{}) {
				c.Modifiers = c.Modifiers.Retimed(func(key mediatime.Ticks) mediatime.Ticks { return clip.TimeOfKey(key) - clip.Start })
				c.Pace, c.Phase = Pace{}, 0
			}
		})
	}
	return replaced
}
