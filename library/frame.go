package library

import (
	"caskfilm/media/effect"
	"caskfilm/media/mediatime"
)

// Frame is one of a file's frames, in source times.
type Frame struct {
	Start mediatime.Ticks `json:"start"`
	// Shown is all the times that show it, which begin slightly before it does: by the [Tolerance] and any jitter.
	Shown mediatime.Range `json:"shown"`
}

// LastFrameTime returns a time that shows a span's last frame, even if the next one's timestamp was rounded down.
func LastFrameTime(span mediatime.Range) mediatime.Ticks {
	return max(span.End-2*Tolerance-1, span.Start)
}

func (f Frame) overlaps(span mediatime.Range) bool {
	return span.Start < f.Shown.End && LastFrameTime(span) >= f.Shown.Start
}

// KeyframeTime returns the time at which a file's own modifiers are read for the frame, where the file ends at a time.
// A keyframe acts on the frame that shows at its time, even if that frame's timestamp is earlier.
func (f Frame) KeyframeTime(modifiers effect.Stack, end mediatime.Ticks) mediatime.Ticks {
	shown := mediatime.Range{Start: f.Shown.Start, End: min(f.Shown.End, end-Tolerance)}
	if effect.IsOpen(shown.Start) {
		shown.Start = f.Start - Tolerance
	}
	if key, ok := modifiers.LastKeyIn(shown); ok {
		return key
	}
	return f.Start
}

func (f Frame) shifted(by mediatime.Ticks) Frame {
	return Frame{Start: f.Start + by, Shown: f.Shown.Shifted(by)}
}

// Tolerance is how late a frame's timestamp may be and still count as on time. Containers round to milliseconds.
const Tolerance = mediatime.Millisecond
