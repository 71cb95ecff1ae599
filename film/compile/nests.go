package compile

import (
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/media/mediatime"
)

// MaxNested is the most clips that a film plays inside nests, counting each as often as it is played.
// Nests multiply, so a few dozen clips can stand for millions.
const MaxNested = 50_000

// checkNests refuses a span with more than that, before any work is spent on it.
func (s Subject) checkNests(span mediatime.Range) error {
	type reach struct {
		film id.Timeline
		span mediatime.Range
	}
	cut, known := s.State.Cut, map[reach]int{}
	var count func(r reach, own int) int
	count = func(r reach, own int) int {
		clips, counted := known[r]
		if counted {
			return clips
		}
		wide := withPreroll(r.span) // as the mix reads it
		for _, track := range cut.TracksOf(r.film) {
			for _, clip := range cut.ClipsIn(track.ID, wide) {
				if track.Disabled || clip.Disabled || clips > MaxNested {
					continue
				}
				if clips += own; clip.Nested != "" {
					clips += count(reach{clip.Nested, reachInto(cut, clip, wide)}, 1)
				}
			}
		}
		known[r] = clips
		return clips
	}
	if count(reach{s.Timeline.ID, span}, 0) > MaxNested {
		return fault.New(fault.OutOfRange, "the nests of %s play over %d clips, counting each as often as it is played, which is the limit; "+
			"export an inner timeline and use that file in its place", s.Timeline.ID, MaxNested)
	}
	return nil
}
