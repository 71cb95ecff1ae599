package decode

import (
	"caskfilm/library"
	"caskfilm/media/effect"
	"caskfilm/media/mediatime"
)

// FrameAt returns the frame that shows at a source time.
func (s *Source) FrameAt(at mediatime.Ticks) library.Frame {
	frame := library.Frame{Shown: effect.Always}
	if s.Media.Kind != library.Video {
		return frame
	}
	zero, times := s.Media.Picture.Zero, s.Index.Times
	n := s.Index.FrameNumberAt(zero + at)
	frame.Start = times[n] - zero
	if n > 0 {
		frame.Shown.Start = frame.Start - s.Index.Lead()
	}
	if n+1 < len(times) {
		frame.Shown.End = times[n+1] - zero - s.Index.Lead()
	}
	return frame
}

// WholeFrames returns all the source times that show any frame which is on screen during a span.
func (s *Source) WholeFrames(span mediatime.Range) mediatime.Range {
	return mediatime.Range{Start: s.FrameAt(span.Start).Shown.Start, End: s.FrameAt(library.LastFrameTime(span)).Shown.End}
}
