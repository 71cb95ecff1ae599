package timeline

import (
	"slices"

	"caskfilm/internal/id"
	"caskfilm/media/mediatime"
)

// TopSegment is a part of a film in which one picture is on top. Clip is its first clip, and empty where there is no picture.
type TopSegment struct {
	Span mediatime.Range
	Clip id.Clip
}

// IsOverlay reports whether a clip leaves most of what is under it in view.
func (c Clip) IsOverlay() bool { return c.IsGraphic() && !c.IsSlate() || c.Fit.Pin != nil }

// Topmost divides a whole film by which clip is highest. A title or a logo counts only where nothing is under it,
// and a split, where the source runs on, divides nothing.
func (s *Set) Topmost(film id.Timeline) (segments []TopSegment) {
	tracks := slices.DeleteFunc(s.TracksOf(film), func(t Track) bool { return t.Kind != Video || t.Disabled })
	var shown Placed
	for at, end := mediatime.Ticks(0), s.Duration(film); at < end; {
		var top Placed
		until := end
		for _, track := range tracks {
			if clip, ok := s.ClipAt(track.ID, at); ok {
				until = min(until, clip.End())
				if !clip.Disabled && !clip.Hidden && (top.ID == "" || !clip.IsOverlay()) {
					top = clip
				}
			} else if next, ok := s.index(track.ID).firstFrom(at); ok {
				until = min(until, next.Start)
			}
		}
		if at > 0 && (top.ID == shown.ID || shown.ContinuesInto(top)) {
			segments[len(segments)-1].Span.End = until
		} else {
			segments = append(segments, TopSegment{mediatime.Range{Start: at, End: until}, top.ID})
		}
		shown, at = top, until
	}
	return segments
}
