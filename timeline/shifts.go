package timeline

import (
	"maps"
	"slices"

	"caskfilm/internal/id"
	"caskfilm/media/mediatime"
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
		index.updateStarts()
		was := old.index(track).slotsIn(index.touched)
		running := false
		for _, now := range index.slotsIn(index.touched) {
			for len(was) > 0 && was[0].clip.Order < now.clip.Order {
				was = was[1:]
			}
			var before slot
			if len(was) > 0 && was[0].clip.ID == now.clip.ID {
				before = was[0]
			} else {
				found, _ := old.Clip(now.clip.ID)
				before = slot{&found.Clip, found.Start}
			}
			by := now.start - before.start
			switch {
			case by == 0 || before.clip != now.clip && !before.clip.SameContent(*now.clip):
				running = false
			case running && shifts[len(shifts)-1].By == by:
				shifts[len(shifts)-1].Clips++
			default:
				shifts = append(shifts, Shift{Track: track, First: now.clip.ID, Clips: 1, From: before.start, By: by})
				running = true
			}
		}
	}
	return shifts
}
