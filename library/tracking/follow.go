// Package tracking follows a box through a video, and makes redactions that keep a moving thing hidden.
package tracking

import (
	"context"
	"math"
	"slices"

	"caskfilm/internal/cache"
	"caskfilm/internal/fault"
	"caskfilm/internal/process"
	"caskfilm/library/analysis"
	"caskfilm/library/decode"
	"caskfilm/media/ffmpeg"
	"caskfilm/media/mediatime"
	"caskfilm/media/raster"
	"caskfilm/media/vision"
)

// version changes whenever following would give another answer.
const version = 3

// Target is a thing to follow: its box at a source time, in fractions of the upright picture, and the span to follow it through.
type Target struct {
	Box  raster.Rect
	At   mediatime.Ticks
	Span mediatime.Range
}

// Follow tracks a thing both ways from where it is known to be, and returns a sample for each frame of the span.
func Follow(ctx context.Context, run analysis.Run, source *decode.Source, target Target) (Track, error) {
	return cache.Memo(run.Cache, cache.KeyOf("track", version, source.ID, target), func() (Track, error) {
		return ffmpeg.RetryOnStall(func() (Track, error) { return follow(ctx, run, source, target) })
	})
}

func follow(ctx context.Context, run analysis.Run, source *decode.Source, target Target) (Track, error) {
	if target.At >= source.Media.Duration {
		return nil, noFrame(source, target.At)
	}
	defer process.BeginLowMemory()()
	span := target.Span.Intersect(mediatime.Range{End: source.Media.Duration})
	start, size := source.FrameAt(target.At).Start, source.SmallSize(sideFor(source, target.Box))
	picture := raster.Rect{Max: raster.PointOf(size)}
	var forwards, backwards *pass
	var covered mediatime.Ticks
	advance := func(p *pass, frame decode.SmallFrame) {
		covered += p.next(frame)
		run.Progress(min(covered.Over(span.Length()), 1))
	}
	// Decoding begins at a key frame before the start, so the last stretch of the way back comes with the way ahead.
	var leadIn []decode.SmallFrame
	from := stretchBefore(source, mediatime.Range{Start: span.Start, End: start}, size).Start
	ahead := decode.Sampling{Span: mediatime.Range{Start: min(from, target.At), End: max(span.End, target.At+1)}, Size: size}
	err := source.SmallFrames(ctx, ahead, func(frame decode.SmallFrame) error {
		if forwards != nil {
			advance(forwards, frame)
			return nil
		}
		if frame.Time < start {
			leadIn = append(leadIn, frame)
			return nil
		}
		pyramid, box := vision.NewPyramid(frame.Grey), picture.SubRect(target.Box)
		tracker, distinct := vision.NewBoxTracker(pyramid, box)
		if !distinct {
			return fault.Invalid("the box holds too little detail at %s to be followed; put it around a thing, with its edges", target.At)
		}
		forwards, backwards = newPass(tracker, frame.Time, pyramid, box), newPass(tracker.Reversed(), frame.Time, pyramid, box)
		for _, earlier := range slices.Backward(leadIn) {
			advance(backwards, earlier)
		}
		leadIn = nil
		return nil
	})
	if err != nil {
		return nil, err
	}
	if forwards == nil {
		return nil, noFrame(source, target.At)
	}
	forwards.recent = nil
	behind := decode.Sampling{Span: mediatime.Range{Start: span.Start, End: from}, Size: size}
	err = framesBackwards(ctx, source, behind, func(frame decode.SmallFrame) error {
		advance(backwards, frame)
		return nil
	})
	if err != nil {
		return nil, err
	}
	frames := slices.Concat(backwards.reversed(), forwards.frames[1:])
	widenGaps(frames, forwards.tracker.Plain())
	return newTrack(frames, picture), nil
}

func noFrame(source *decode.Source, at mediatime.Ticks) error {
	return fault.New(fault.OutOfRange, "%s has no frame at %s", source.Path, at)
}

// sideFor returns the longer side of frames in which a box has enough pixels to be followed.
func sideFor(source *decode.Source, box raster.Rect) int {
	const least, most, boxSide = 480, 960, 24
	width, height := source.Media.Picture.DisplaySize()
	part := math.Sqrt(box.Size().X*float64(width)*box.Size().Y*float64(height)) / float64(max(width, height))
	return int(min(max(boxSide/part, least), most))
}
