package timeline

import (
	"slices"

	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/media/mediatime"
)

// MaxDepth is how many timelines deep a nest may go.
const MaxDepth = 8

// Nesting lists the clips that nest any of some timelines.
func (s *Set) Nesting(films ...id.Timeline) []Placed { return referring(s, films...) }

// Overhang is how far a clip runs past the end of the timeline that it nests. That part is empty.
func (s *Set) Overhang(clip Clip) mediatime.Ticks {
	if clip.Nested == "" || clip.Held != nil {
		return 0
	}
	return max(clip.Length-Extent{Length: s.Duration(clip.Nested)}.Longest(clip, s.FrameOf(clip)), 0)
}

func (s *Set) checkNests() error {
	inside := map[id.Timeline][]id.Timeline{}
	for _, clip := range s.Nesting(slices.Collect(s.Timelines.Keys())...) {
		if outer := s.TimelineOf(clip.Track).ID; !slices.Contains(inside[outer], clip.Nested) {
			inside[outer] = append(inside[outer], clip.Nested)
		}
	}
	const visiting = -1
	depths := map[id.Timeline]int{}
	var measure func(id.Timeline) error
	measure = func(film id.Timeline) error {
		if depth, seen := depths[film]; depth == visiting {
			return fault.New(fault.InvalidArgument, "%s would be inside itself; nest a copy of it, from timeline_duplicate", film)
		} else if seen {
			return nil
		}
		depth := 0
		depths[film] = visiting
		for _, inner := range inside[film] {
			if err := measure(inner); err != nil {
				return err
			}
			depth = max(depth, depths[inner]+1)
		}
		if depths[film] = depth; depth > MaxDepth {
			return fault.New(fault.OutOfRange, "timelines would be nested %d deep in %s; the limit is %d", depth, film, MaxDepth)
		}
		return nil
	}
	for film := range s.Timelines.Keys() {
		if err := measure(film); err != nil {
			return err
		}
	}
	return nil
}
