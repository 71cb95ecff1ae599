package timeline

import (
	"maps"
	"slices"

	"caskfilm/internal/id"
	"caskfilm/internal/mediatime"
)

// Shift is a run of neighbouring clips that all moved by the same time.
type Shift struct {
	Track    id.Track
	First    id.Clip
	Clips    int
	From, By mediatime.Ticks
}

// ShiftsSince lists the clips that this draft moved along their track and left otherwise as they were.
func (s *Set) ShiftsSince(old *Set) []Shift {
	var shifts []Shift
	for _, track := range slices.SortedFunc(maps.Keys(s.edited), id.Compare) {
		index := s.index(track)
		index.settle()
		was := old.index(track).among(index.touched)
		running := false
		for _, slot := range index.among(index.touched) {
			now := slot.placed()
			for len(was) > 0 && was[0].clip.Order < now.Order {
				was = was[1:]
			}
			var before Placed
			if len(was) > 0 && was[0].clip.ID == now.ID {
				before = was[0].placed()
			} else {
				before, _ = old.Clip(now.ID)
			}
			by := now.Start - before.Start
			switch {
			case by == 0 || !before.SameContent(now.Clip):
				running = false
			case running && shifts[len(shifts)-1].By == by:
				shifts[len(shifts)-1].Clips++
			default:
				shifts, running = append(shifts, Shift{track, now.ID, 1, before.Start, by}), true
			}
		}
	}
	return shifts
}

// SameContent reports whether two clips differ at most in their place on the track.
func (c Clip) SameContent(other Clip) bool {
	c.Order, c.Gap = other.Order, other.Gap
	return c == other
}
