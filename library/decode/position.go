package decode

import (
	"sort"

	"caskfilm/media/mediatime"
)

// Position is a frame of a video, by its number, and a part of the way from it to the next.
type Position struct {
	Frame int
	Part  float64
}

// PositionAt returns what shows at a source time. Only a sampling that interpolates goes between frames.
func (s *Source) PositionAt(at mediatime.Ticks, sampling mediatime.Sampling) Position {
	at += s.Media.Picture.Zero
	times := s.Index.Times
	next := sort.Search(len(times), func(i int) bool { return times[i] > at })
	if !sampling.Interpolates() || next == 0 || next == len(times) {
		return Position{Frame: s.Index.FrameNumberAt(at)}
	}
	// A screen recording has no frames while nothing changes. Such a frame is held, and moves on only near its end.
	const longestMove = 4 // frames
	length := min(times[next]-times[next-1], longestMove*s.Media.Picture.Rate.Frame())
	left, rounding := times[next]-at, min(s.Index.Lead(), length/16)
	switch {
	case left <= rounding:
		return Position{Frame: next}
	case left >= length-rounding:
		return Position{Frame: next - 1}
	}
	return Position{Frame: next - 1, Part: (length - left).Over(length)}
}

// TimeOfFrame returns the source time at which a frame starts.
func (s *Source) TimeOfFrame(number int) mediatime.Ticks {
	return s.Index.Times[number] - s.Media.Picture.Zero
}
