package compile

import (
	"cmp"

	"caskfilm/library"
	"caskfilm/library/decode"
	"caskfilm/media/mediatime"
	"caskfilm/timeline"
)

// sourceClock returns the source time of each frame that a clip shows.
func (c *composer) sourceClock(clip timeline.Placed, clock mediatime.Clock, sampling mediatime.Sampling) mediatime.Clock {
	switch {
	case clip.FreezeAt != nil:
		return mediatime.Clock{At: *clip.FreezeAt}
	case !clip.Reverse:
		return clip.SourceClock(clock)
	}
	// Backwards, a frame starts in the source where it ends on the timeline.
	var source mediatime.Clock
	switch frame := c.State.Timelines.FrameOf(clip.Clip); {
	case sampling.Interpolates():
		source = clip.SourceClock(clock.Shifted(frame))
	case clock.Warp != nil: // frames have no one length, so each shows what is just behind its start
		source = clip.SourceClock(clock).Shifted(-2 * library.Tolerance)
	default:
		source = clip.SourceClock(clock.Shifted(min(cmp.Or(clock.Step.Abs(), frame), frame)))
	}
	// In a nest whose frames fall between this clip's, the last could otherwise be from before its in point.
	if clip.Span().Contains(clock.At) {
		c.frames = min(c.frames, source.FramesUntil(clip.In))
		if source.At < clip.In {
			return mediatime.Clock{At: clip.In}
		}
	}
	return source
}

// simplestPlayback drops a warp while the speed is steady, so that those frames can be copied or left to ffmpeg.
// It also drops interpolation where the file's own frames already come evenly.
func (c *composer) simplestPlayback(
	source *decode.Source, clock mediatime.Clock, sampling mediatime.Sampling,
) (mediatime.Clock, mediatime.Sampling) {
	if source.Media.Kind != library.Video || clock.Step == 0 {
		return clock, ""
	}
	clock, frames := clock.Straightened()
	c.frames = min(c.frames, frames)
	if sampling.Interpolates() && clock.Warp == nil && clock.Step%source.Media.Picture.Rate.Frame() == 0 {
		return clock, ""
	}
	return clock, sampling
}

// frameRefsAt lists the frames of a file that go into its picture at a time.
func frameRefsAt(asset library.Asset, source *decode.Source, at mediatime.Ticks, sampling mediatime.Sampling) []FrameRef {
	if !sampling.Interpolates() {
		return []FrameRef{{Asset: asset, At: at}}
	}
	position := source.PositionAt(at, sampling)
	refs := []FrameRef{{Asset: asset, At: source.TimeOfFrame(position.Frame)}}
	if position.Part > 0 {
		refs = append(refs, FrameRef{Asset: asset, At: source.TimeOfFrame(position.Frame + 1)})
	}
	return refs
}
