package timeline

import (
	"fmt"

	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/media/mediatime"
	"caskfilm/media/transition"
)

// MaxTransition is the longest that one lasts.
const MaxTransition = 10 * mediatime.Second

// DefaultTransition is how long one lasts when a tool is not told.
const DefaultTransition = mediatime.Second / 2

// DefaultDocumentSides are those of one that a document gives no sides. Released documents rely on its being twice as long.
var DefaultDocumentSides = Sides{Before: mediatime.Second / 2, After: mediatime.Second / 2}

// Transition sits on a cut, and takes spare source (handles) from the clips on both sides.
type Transition struct {
	transition.Style
	Sides
}

// Sides are lengths of time before and after a cut.
type Sides struct {
	Before mediatime.Ticks `json:"before,omitempty" min:"0" max:"86400"`
	After  mediatime.Ticks `json:"after,omitempty" min:"0" max:"86400"`
}

// Length is that of both together.
func (s Sides) Length() mediatime.Ticks { return s.Before + s.After }

// Around returns the time that they cover at a cut.
func (s Sides) Around(cut mediatime.Ticks) mediatime.Range {
	return mediatime.Range{Start: cut - s.Before, End: cut + s.After}
}

// Beyond returns by how much each side is longer than another's.
func (s Sides) Beyond(other Sides) Sides {
	return Sides{max(s.Before-other.Before, 0), max(s.After-other.After, 0)}
}

// Round makes each side a whole number of frames.
func (s Sides) Round(frame mediatime.Ticks) Sides {
	return Sides{s.Before.Round(frame), s.After.Round(frame)}
}

func (s Sides) within(most Sides) Sides {
	return Sides{min(s.Before, most.Before), min(s.After, most.After)}
}

// SpareAt returns how far the incoming clip's source reaches before a cut, and the outgoing one's after it.
func (s *Set) SpareAt(outgoing, incoming Placed, media MediaLookup) (spare Sides) {
	frame := s.FrameOf(outgoing.Clip)
	leaving, _ := s.ExtentOf(outgoing.Clip, media)
	coming, _ := s.ExtentOf(incoming.Clip, media)
	spare.Before, _ = coming.Spare(incoming.Clip, frame)
	_, spare.After = leaving.Spare(outgoing.Clip, frame)
	return spare
}

// RoomAt returns how much of the two shots at a cut is free of other transitions. A shot reaches across splits.
// A later transition that wants over half of the incoming shot is left only that, if this one needs the rest.
func (s *Set) RoomAt(outgoing, incoming Placed) (room Sides, contested mediatime.Ticks) {
	first, last := s.firstOfShot(outgoing), s.lastOfShot(incoming)
	previous, adjoins := s.Previous(first)
	room = Sides{outgoing.End() - first.Start, last.End() - incoming.Start}
	if adjoins && previous.Transition != nil {
		room.Before = max(room.Before-previous.Transition.After, 0)
	}
	if last.Transition != nil {
		wanted := min(last.Transition.Before, room.After)
		half := (room.After / 2).Floor(s.FrameOf(last.Clip))
		room.After -= wanted
		contested = max(wanted-half, 0)
	}
	return room, contested
}

// MaxSidesAt returns the longest sides that a transition already on a cut can keep.
func (s *Set) MaxSidesAt(outgoing, incoming Placed, media MediaLookup) Sides {
	room, contested := s.RoomAt(outgoing, incoming)
	room.After += contested
	return room.within(s.SpareAt(outgoing, incoming, media))
}

// settleTransitions shortens those after some clips that no longer fit, and takes away those whose cut has gone.
func (s *Set) settleTransitions(clips []Placed, media MediaLookup) (warnings []string) {
	for _, clip := range clips {
		was := *clip.Transition
		fitting := Sides{}
		if next, adjoins := s.Next(clip); adjoins {
			fitting = was.within(s.MaxSidesAt(clip, next, media))
		}
		switch {
		case fitting == was.Sides && fitting.Length() > 0:
			continue
		case fitting.Length() > 0:
			clip.Transition = &Transition{Style: was.Style, Sides: fitting}
			warnings = append(warnings, fmt.Sprintf("The %s after %s is now %s, which is all that there is room and spare source for.", was.Kind, clip.ID, fitting.Length()))
		default:
			clip.Transition = nil
			warnings = append(warnings, fmt.Sprintf("The %s after %s was removed, since it has no next clip or no spare source.", was.Kind, clip.ID))
		}
		s.rewrite(clip.Clip, 0)
	}
	return warnings
}

// crossing is a transition that plays across the place where two clips meet: on their cut, or reaching over a split.
type crossing struct {
	outgoing, incoming Placed
	zone               mediatime.Range
}

// crossings lists the transitions that join some clips to others.
func (s *Set) crossings(clips []Placed) (found []crossing) {
	among := map[id.Clip]bool{}
	for _, clip := range clips {
		among[clip.ID] = true
	}
	note := func(outgoing, incoming Placed) {
		if segment := s.SegmentAt(incoming.Track, incoming.Start); outgoing.Transition != nil {
			found = append(found, crossing{outgoing, incoming, outgoing.Transition.Around(incoming.Start)})
		} else if segment.Transition != nil && segment.Zone.Start < incoming.Start {
			found = append(found, crossing{outgoing, incoming, segment.Zone})
		}
	}
	for _, clip := range clips {
		if previous, adjoins := s.Previous(clip); adjoins && !among[previous.ID] {
			note(previous, clip)
		}
		if next, adjoins := s.Next(clip); adjoins && !among[next.ID] {
			note(clip, next)
		}
	}
	return found
}

func (c crossing) errSeparated() error {
	return fault.Invalid("the transition from %s, where %s meets %s, could not stay as it is; transition_remove it first, and set it again afterwards",
		c.zone, c.outgoing.ID, c.incoming.ID)
}
