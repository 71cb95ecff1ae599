package timeline

import (
	"cmp"

	"caskfilm/internal/id"
	"caskfilm/media/mediatime"
)

// This file fits clips to media that may be shorter than they expect: a new take, a new render, or a file that was offline.

// playable returns as much of a length as a clip's media has from its in point.
func (e Extent) playable(clip Clip, length, frame mediatime.Ticks) mediatime.Ticks {
	return min(length, e.MaxClipLength(clip, frame))
}

// Conform returns as much of a clip as the media has, which may have no length.
//
//	media   ··[ 0123 ]··
//	before  [ A        ]
//	after     [ A    ]
func (e Extent) Conform(clip Placed, rate mediatime.Rate) Placed {
	if e.Still {
		clip.In, clip.Retime, clip.FreezeAt = 0, Retime{}, nil
		return clip
	}
	if clip.FreezeAt != nil {
		clip.In, clip.FreezeAt = 0, new(max(min(*clip.FreezeAt, e.Length-1), 0))
		return clip
	}
	whole := clip.SpanOf(mediatime.Range{End: e.Length})
	clip = clip.Trimmed(clip.Span().Intersect(mediatime.Range{Start: rate.Snap(whole.Start), End: rate.Snap(whole.End)}))
	clip.In = max(clip.In, 0)
	clip.Length = e.playable(clip.Clip, clip.Length, rate.Frame())
	return clip
}

// RemoveHolds undoes [Set.SwapMedia]'s holds among some clips, which may then ask for more than their media has.
//
//	before  [ A    ][ hold ]
//	after   [ A            ]
func (s *Set) RemoveHolds(clips []Placed) {
	var previous Placed
	for _, clip := range clips {
		held := clip.CardRef.Role == CardHold
		if held {
			s.Change(clip.ID, func(c *Clip) {
				c.FreezeAt, c.CardRef.Role = nil, CardPicture
				if c.CardRef.Card == "" {
					c.CardRef = CardRef{}
				}
			})
		}
		now, _ := s.Clip(clip.ID)
		if before, _ := s.Clip(previous.ID); before.Track == clip.Track && (held || previous.CardRef.Role == CardHold) {
			if whole, alike := before.Joined(now); alike {
				s.remove(clip.ID)
				s.rewrite(whole.Clip, 0)
				continue
			}
		}
		previous = clip
	}
}

// SwapMedia makes a clip play what another does, and keeps its time and all that was done to it.
// Where the media runs out, its last frame is held for the time that is returned.
//
//	before  [ slate        ]
//	after   [ A    ][ hold ]
func (s *Set) SwapMedia(name id.Clip, with Clip, extent Extent) (held mediatime.Ticks) {
	s.Change(name, func(c *Clip) {
		if c.SourceName() != with.SourceName() {
			c.dropPath()
		}
		c.Asset, c.Nested, c.Title = with.Asset, with.Nested, with.Title
	})
	clip, _ := s.Clip(name)
	playable := extent.playable(clip.Clip, clip.Length, s.FrameOf(clip.Clip))
	switch {
	case playable == clip.Length:
		return 0
	case playable > 0 && clip.Reverse:
		s.split(clip, clip.End()-playable)
	case playable > 0:
		name = s.split(clip, clip.Start+playable)
	}
	s.Change(name, func(c *Clip) { c.FreezeAt, c.CardRef.Role = new(extent.lastFrameTime()), CardHold })
	return clip.Length - playable
}

// lastFrameTime is within the last frame, even of a file whose times are rounded to milliseconds.
func (e Extent) lastFrameTime() mediatime.Ticks { return max(e.Length-2*mediatime.Millisecond, 0) }

// SwapSound makes a card's clip on a sound track play a file, for as much of a length as that has. If it has none, the clip goes.
//
//	before  [ old      ]
//	after   [ new  ]
func (s *Set) SwapSound(name id.Clip, asset id.Asset, length mediatime.Ticks, extent Extent) (kept bool) {
	s.Change(name, func(c *Clip) { c.Asset = asset })
	clip, _ := s.Clip(name)
	length = extent.playable(clip.Clip, length, s.FrameOf(clip.Clip))
	if !extent.Sound || length == 0 {
		s.remove(name)
		return false
	}
	s.Trim([]Placed{clip}, clip.TrimTo(length))
	return true
}

// SwapFreeze makes a freeze frame show another file, at a source time that is so much later.
func (s *Set) SwapFreeze(name id.Clip, asset id.Asset, later mediatime.Ticks, extent Extent) {
	s.Change(name, func(c *Clip) {
		at := max(*cmp.Or(c.FreezeAt, &c.In)+later, 0)
		if !extent.Still {
			at = min(at, extent.lastFrameTime())
		}
		c.Asset, c.Nested, c.FreezeAt = asset, "", &at
	})
}
