package timeline

import (
	"slices"

	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/media/mediatime"
)

const (
	// MaxDepth is how many timelines deep a nest may go.
	MaxDepth = 8
	// maxNested is the most clips that a timeline plays inside nests, counting each as often as it is played.
	// Nests multiply, so a few dozen clips can stand for millions.
	maxNested = 100_000
)

// clipsNesting lists the clips that nest any of some timelines.
func (s *Set) clipsNesting(films ...id.Timeline) []Placed { return referringClips(s, films...) }

// Overhang is how far a clip runs past the end of the timeline that it nests. That part is empty.
func (s *Set) Overhang(clip Clip) mediatime.Ticks {
	if clip.Nested == "" || clip.FreezeAt != nil {
		return 0
	}
	return max(clip.Length-Extent{Length: s.Duration(clip.Nested)}.MaxClipLength(clip, s.FrameOf(clip)), 0)
}

func (s *Set) checkNests() error {
	inside := map[id.Timeline][]id.Timeline{}
	for _, clip := range s.clipsNesting(slices.Collect(s.All.Keys())...) {
		if outer := s.TimelineOf(clip.Track).ID; !slices.Contains(inside[outer], clip.Nested) {
			inside[outer] = append(inside[outer], clip.Nested)
		}
	}
	const visiting = -1
	depths := map[id.Timeline]int{}
	var measure func(id.Timeline) error
	measure = func(film id.Timeline) error {
		if depths[film] == visiting {
			return fault.Invalid("%s would be inside itself; nest a copy of it, from timeline_duplicate", film)
		}
		if _, seen := depths[film]; seen {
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
		depths[film] = depth
		if depth > MaxDepth {
			return fault.New(fault.OutOfRange, "timelines would be nested %d deep in %s; the limit is %d", depth, film, MaxDepth)
		}
		return nil
	}
	for film := range s.All.Keys() {
		if err := measure(film); err != nil {
			return err
		}
	}
	return nil
}

// CheckNested refuses a span that plays more than [maxNested] clips inside nests. It stops counting there.
func (s *Set) CheckNested(film id.Timeline, span mediatime.Range) error {
	type section struct {
		film id.Timeline
		span mediatime.Range
	}
	known := map[section]int{}
	var count func(section) int
	count = func(part section) int {
		clips, counted := known[part]
		if counted {
			return clips
		}
		for _, track := range s.TracksOf(part.film) {
			for _, clip := range s.ClipsIn(track.ID, part.span) {
				if part.film != film {
					clips++
				}
				if clip.Nested == "" || clips > maxNested {
					continue
				}
				inner := clip.SourceOf(clip.Span().Intersect(part.span))
				if clip.FreezeAt != nil {
					inner = mediatime.Span(*clip.FreezeAt, 1)
				}
				clips += count(section{clip.Nested, inner})
			}
		}
		known[part] = clips
		return clips
	}
	if count(section{film, span}) > maxNested {
		return fault.New(fault.OutOfRange, "the nests of %s would play over %d clips, counting each as often as it is played, "+
			"which is the limit; export an inner timeline and use that file in its place", film, maxNested)
	}
	return nil
}

// checkNewNests holds each timeline that now plays more of another, and each that it is inside, to that limit.
func (s *Set) checkNewNests() error {
	var films []id.Timeline
	note := func(clip Clip) {
		if film := s.TrackOf(clip).Timeline; !slices.Contains(films, film) {
			films = append(films, film)
		}
	}
	type use struct {
		track id.Track
		inner id.Timeline
	}
	var nests []Clip
	gained := map[use]mediatime.Ticks{}
	for _, name := range s.clips.Touched() {
		if was, _ := s.clips.Original(name); was.Nested != "" {
			gained[use{was.Track, was.Nested}] -= was.SourceRange().Length()
		}
		if now, _ := s.clips.Get(name); now.Nested != "" {
			gained[use{now.Track, now.Nested}] += now.SourceRange().Length()
			nests = append(nests, now)
		}
	}
	for _, clip := range nests {
		if gained[use{clip.Track, clip.Nested}] > 0 {
			note(clip)
		}
	}
	if len(films) == 0 {
		return nil
	}
	if err := s.checkNests(); err != nil { // a timeline that is inside itself cannot be counted
		return err
	}
	for i := 0; i < len(films); i++ {
		if err := s.CheckNested(films[i], Always); err != nil {
			return err
		}
		for _, clip := range s.clipsNesting(films[i]) {
			note(clip.Clip)
		}
	}
	return nil
}
