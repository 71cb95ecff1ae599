package monitor

import (
	"context"

	"caskfilm/common/analyses"
	"caskfilm/common/looks"
	"caskfilm/common/previews"
	"caskfilm/flow/edit"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/library/analysis"
)

// StillArgs name a frame, and how wide to draw it.
type StillArgs struct {
	At    edit.Time `json:"at"`
	Width int       `json:"width" min:"64" max:"2000"`
}

// RenderStill draws a frame as it is played, but at any size.
func RenderStill(ctx context.Context, c edit.Call, in StillArgs) (previews.Blob, error) {
	v, err := c.View()
	if err != nil {
		return previews.Blob{}, err
	}
	at, err := v.FrameAt(in.At)
	if err != nil {
		return previews.Blob{}, err
	}
	size := looks.PictureArg{Width: in.Width}.WholeSize(v.Composition().Format.Size())
	frame, err := c.Renderer.Still(ctx, v.Subject(), at, size)
	if err != nil {
		return previews.Blob{}, err
	}
	return previews.Still(frame)
}

// RenderSegment renders a segment for playing.
func RenderSegment(ctx context.Context, c edit.Call, in previews.SegmentArg) (previews.Blob, error) {
	v, err := c.View()
	if err != nil {
		return previews.Blob{}, err
	}
	span, err := in.Within(v.AllFrames(), v.Composition().Format.Rate)
	if err != nil {
		return previews.Blob{}, err
	}
	file, err := c.Renderer.Playback(ctx, v.Subject(), span)
	return previews.Segment(file), err
}

// AssetArg names a file of the library.
type AssetArg struct {
	ID id.Asset `json:"asset_id"`
}

// levels are those of a file. As a job's result they are empty, since they are in the cache by then.
type levels struct{ decibels []float32 }

// ReadWaveform gives the height of a file's waveform for each hundredth of a second.
func ReadWaveform(ctx context.Context, c edit.Call, in AssetArg) (previews.Blob, error) {
	v, err := c.View()
	if err != nil {
		return previews.Blob{}, err
	}
	source, err := c.Source(ctx, v, in.ID)
	if err != nil {
		return previews.Blob{}, err
	}
	found, job, err := analyses.Run(ctx, c.Call, v.Dir, source.ID, func(ctx context.Context, run analysis.Run) (levels, error) {
		decibels, err := run.Levels(ctx, source)
		return levels{decibels: decibels}, err
	})
	if job != "" {
		return previews.Blob{}, fault.New(fault.Timeout, "the waveform is still being worked out, as %s", job)
	}
	return previews.Waveform(found.decibels), err
}
