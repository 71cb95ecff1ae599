package timeline

import (
	"cmp"
	"slices"

	"caskfilm/internal/id"
	"caskfilm/media/mediatime"
)

// Tie names the card on the canvas that a clip was made from, and follows. The card may be gone.
// Only a hold may have no card: that of a shot's render which was placed by itself.
type Tie struct {
	Card id.Card `json:"card,omitempty"`
	Role Role    `json:"role"`
}

// Role is the part of a card that a clip plays.
type Role string

const (
	CardPicture Role = "picture"
	CardSound   Role = "sound"
	// CardHold is the picture's last frame, held to fill the card's time.
	CardHold Role = "hold"
	// CardFreeze is a freeze frame that someone made of the picture.
	CardFreeze Role = "freeze"
)

// Roles lists them all.
var Roles = []Role{CardPicture, CardSound, CardHold, CardFreeze}

// Slate reports whether the clip stands in for a card that has no picture yet.
func (c Clip) Slate() bool { return c.Title != nil && c.Tie.Card != "" }

// TiedTo lists a card's clips in some roles, track by track and in order of time.
func (s *Set) TiedTo(card id.Card, roles ...Role) []Placed {
	return slices.DeleteFunc(referring(s, card), func(c Placed) bool { return !slices.Contains(roles, c.Tie.Role) })
}

// Release undoes [Set.Recast]'s holds among some clips, which may then ask for more than their media has.
//
//	before  [ A    ][ hold ]
//	after   [ A            ]
func (s *Set) Release(clips []Placed) {
	var previous Placed
	for _, clip := range clips {
		held := clip.Tie.Role == CardHold
		if held {
			s.Change(clip.ID, func(c *Clip) {
				if c.Held, c.Tie.Role = nil, CardPicture; c.Tie.Card == "" {
					c.Tie = Tie{}
				}
			})
		}
		now, _ := s.Clip(clip.ID)
		if before, _ := s.Clip(previous.ID); before.Track == clip.Track && (held || previous.Tie.Role == CardHold) {
			if whole, alike := before.Joined(now); alike {
				s.remove(clip.ID)
				s.rewrite(whole.Clip, 0)
				continue
			}
		}
		previous = clip
	}
}

// Recast makes a clip play what another does, and keeps its time and all that was done to it.
// Where the media runs out, its last frame is held for the time that is returned.
//
//	before  [ slate        ]
//	after   [ A    ][ hold ]
func (s *Set) Recast(name id.Clip, with Clip, extent Extent) (held mediatime.Ticks) {
	s.Change(name, func(c *Clip) { c.Asset, c.Nested, c.Title = with.Asset, with.Nested, with.Title })
	clip, _ := s.Clip(name)
	playable := extent.Longest(clip.Clip, s.FrameOf(clip.Clip))
	switch {
	case playable >= clip.Length:
		return 0
	case playable > 0 && clip.Reverse:
		s.split(clip, clip.End()-playable)
	case playable > 0:
		name = s.split(clip, clip.Start+playable)
	}
	s.Change(name, func(c *Clip) { c.Held, c.Tie.Role = new(extent.lastMoment()), CardHold })
	return clip.Length - playable
}

// lastMoment is within the last frame, even of a file whose times are rounded to milliseconds.
func (e Extent) lastMoment() mediatime.Ticks { return max(e.Length-2*mediatime.Millisecond, 0) }

// RecastSound makes a tied clip on a sound track play a file, for as much of a length as that has. If it has none, the clip goes.
func (s *Set) RecastSound(name id.Clip, asset id.Asset, length mediatime.Ticks, extent Extent) (kept bool) {
	s.Change(name, func(c *Clip) { c.Asset = asset })
	clip, _ := s.Clip(name)
	switch length = min(length, extent.Longest(clip.Clip, s.FrameOf(clip.Clip))); {
	case !extent.Sound || length == 0:
		s.remove(name)
		return false
	case clip.Reverse:
		s.Trim([]Placed{clip}, Nudge{Start: clip.Length - length})
	default:
		s.Trim([]Placed{clip}, Nudge{End: length - clip.Length})
	}
	return true
}

// Refreeze makes a freeze frame show another file, at a source time that is so much later.
func (s *Set) Refreeze(name id.Clip, asset id.Asset, later mediatime.Ticks, extent Extent) {
	s.Change(name, func(c *Clip) {
		at := max(*cmp.Or(c.Held, &c.In)+later, 0)
		if !extent.Still {
			at = min(at, extent.lastMoment())
		}
		c.Asset, c.Nested, c.Held = asset, "", &at
	})
}
