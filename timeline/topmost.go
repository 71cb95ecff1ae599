package timeline

import (
	"slices"

	"caskfilm/internal/id"
	"caskfilm/internal/mediatime"
)

// Stretch is a part of a film in which one shot is on top. Clip is its first clip, and empty where there is no picture.
type Stretch struct {
	Span mediatime.Range
	Clip id.Clip
}

// Topmost divides a whole film by which enabled clip is highest. A split, where the source runs on, divides nothing.
func (s *Set) Topmost(film id.Timeline) (stretches []Stretch) {
	tracks := slices.DeleteFunc(s.TracksOf(film), func(t Track) bool { return t.Kind != Video })
	var shown Placed
	for at, end := mediatime.Ticks(0), s.Duration(film); at < end; {
		var top Placed
		until := end
		for _, track := range tracks {
			index := s.index(track.ID)
			if clip, ok := index.lastBy(at); ok && clip.End() > at {
				if until = min(until, clip.End()); !clip.Disabled {
					top = clip
				}
			} else if next, ok := index.firstFrom(at); ok {
				until = min(until, next.Start)
			}
		}
		if runsOn := top.Asset == shown.Asset && top.SourceTime(at) == shown.SourceTime(at); runsOn && at > 0 {
			stretches[len(stretches)-1].Span.End = until
		} else {
			stretches = append(stretches, Stretch{mediatime.Range{Start: at, End: until}, top.ID})
		}
		shown, at = top, until
	}
	return stretches
}
