// Package shake measures how the camera moves in a video, and finds the steadied path through what an asset keeps of that.
package shake

import (
	"context"
	"math/cmplx"

	"caskfilm/internal/cache"
	"caskfilm/library"
	"caskfilm/library/analysis"
	"caskfilm/library/decode"
	"caskfilm/media/ffmpeg"
	"caskfilm/media/mediatime"
	"caskfilm/media/raster"
	"caskfilm/media/stabilise"
	"caskfilm/media/vision"
)

const (
	// version changes whenever a measurement would give another answer.
	version = 3
	// longSide is enough, since the motion is the mean of many corners, each placed to a small part of a pixel.
	longSide = 480
)

// Measure returns what an asset has of its shake, with all that it lacks to steady a span of source time.
func Measure(
	ctx context.Context, run analysis.Run, asset library.Asset, source *decode.Source, span mediatime.Range,
) (*library.Shake, error) {
	measured := measuredOf(asset, source)
	missing := measured.Missing(Reach(span, source.Media))
	for i, part := range missing {
		stretch, err := measureStretch(ctx, run.Part(float64(i)/float64(len(missing)), float64(i+1)/float64(len(missing))), source, part)
		if err != nil {
			return nil, err
		}
		measured = measured.With(stretch)
	}
	return &library.Shake{Of: pictureOf(source), Stretches: measured}, nil
}

// measureStretch takes the picture as it is stored, so that its motion holds however the asset is turned.
func measureStretch(ctx context.Context, run analysis.Run, source *decode.Source, span mediatime.Range) (stabilise.Stretch, error) {
	stored := *source
	stored.Media.Picture = new(*source.Media.Picture)
	stored.Media.Picture.Orientation = library.Orientation{}
	return cache.Memo(run.Cache, cache.KeyOf("shake", version, source.ID, span), func() (stabilise.Stretch, error) {
		steps, err := ffmpeg.RetryOnStall(func() ([]stabilise.Step, error) { return watch(ctx, run, &stored, span) })
		return stabilise.Stretch{Span: span, Steps: stabilise.Pack(steps)}, err
	})
}

func watch(ctx context.Context, run analysis.Run, source *decode.Source, span mediatime.Range) (steps []stabilise.Step, err error) {
	// The frames before the span join it to what was measured earlier, and show which corners are the background's.
	const preroll = mediatime.Second / 2
	size := source.SmallSize(longSide)
	sampling := decode.Sampling{Span: mediatime.Range{Start: span.Start - preroll, End: span.End + 3*library.Tolerance}, Size: size}
	middle, side := raster.PointOf(size).Times(0.5), raster.PointOf(size).MaxSide()
	var camera vision.Camera
	err = source.SmallFrames(ctx, sampling, func(frame decode.SmallFrame) error {
		motion, cut := camera.Next(frame.Grey)
		if frame.Time >= span.Start || span.Start == 0 {
			shift := motion.Apply(middle).Sub(middle).Times(1 / side)
			step := stabilise.Step{Time: frame.Time, Shift: complex(shift.X, shift.Y), Turn: cmplx.Log(motion.Turn), Cut: cut}
			steps = append(steps, step)
			run.Progress((frame.Time - span.Start).Over(span.Length()))
		}
		return nil
	})
	return steps, err
}
