package analysis

import (
	"context"
	"fmt"
	"slices"

	"caskfilm/internal/fault"
	"caskfilm/library"
	"caskfilm/library/decode"
	"caskfilm/media/ffmpeg"
	"caskfilm/media/mediatime"
)

// Cuts returns the source time of the first frame of each shot but the first. Dissolves and fades are not cuts.
func (r Run) Cuts(ctx context.Context, source *decode.Source) ([]mediatime.Ticks, error) {
	if source.Media.Kind != library.Video {
		return nil, fault.Invalid("%s is not a video, and so has no shots", source.Path)
	}
	return Cached(r, "cuts", func() (cuts []mediatime.Ticks, err error) {
		picture := source.Media.Picture
		differ := &frameDiffer{frames: picture.Frames, progress: r.Progress}
		input := source.Input().With(ffmpeg.Options{"noautorotate": "", "reinit_filter": "0"})
		_, err = ffmpeg.Run(ctx, ffmpeg.Command{Stdout: differ, Args: input.To(ffmpeg.Stdout, ffmpeg.Options{
			"map": fmt.Sprintf("0:%d", picture.Stream), "f": "rawvideo", "fps_mode": "passthrough",
			"vf": ffmpeg.Chain(ffmpeg.F("scale=%v:%v:flags=area", thumbWidth, thumbHeight), "format=yuv444p"),
		})})
		times := source.Index.Times
		for frame := 1; frame < len(differ.changes); frame++ {
			if !differ.CutAt(frame) {
				continue
			}
			at := times[0] + picture.Rate.Time(int64(frame))
			if picture.Variable && frame < len(times) {
				at = times[frame]
			}
			cuts = append(cuts, at-picture.Zero)
		}
		return cuts, err
	}, source)
}

// frameDiffer cuts ffmpeg's output into thumbnails.
type frameDiffer struct {
	CutFinder
	frames   int
	progress func(float64)
	pending  []byte
}

func (d *frameDiffer) Write(p []byte) (int, error) {
	d.pending = append(d.pending, p...)
	for ; len(d.pending) >= thumbBytes; d.pending = d.pending[thumbBytes:] {
		d.addThumbnail(slices.Clone(d.pending[:thumbBytes]))
	}
	d.progress(float64(len(d.changes)) / float64(d.frames))
	return len(p), nil
}
