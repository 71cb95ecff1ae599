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

const (
	thumbWidth, thumbHeight = 64, 36
	thumbBytes              = 3 * thumbWidth * thumbHeight
	// lookback is how many frames back each is compared, and so one more than the longest flash that is seen through.
	lookback = 3
	// A cut changes the picture by minChange levels, and by motionFactor times what motion does in the frames around it.
	minChange, motionFactor, motionRadius = 3.5, 2.2, 7
)

// Cuts returns the source time of the first frame of each shot but the first. Dissolves and fades are not cuts.
func (r Run) Cuts(ctx context.Context, source *decode.Source) ([]mediatime.Ticks, error) {
	if source.Media.Kind != library.Video {
		return nil, fault.Invalid("%s is not a video, and so has no shots", source.Path)
	}
	return cached(r, "cuts", func() (cuts []mediatime.Ticks, err error) {
		picture := source.Media.Picture
		differ := &frameDiffer{frames: picture.Frames, progress: r.Progress}
		input := source.Input().With(ffmpeg.Options{"noautorotate": "", "reinit_filter": "0"})
		_, err = ffmpeg.Run(ctx, ffmpeg.Command{Stdout: differ, Args: input.To(ffmpeg.Stdout, ffmpeg.Options{
			"map": fmt.Sprintf("0:%d", picture.Stream), "f": "rawvideo", "fps_mode": "passthrough",
			"vf": ffmpeg.Chain(ffmpeg.F("scale=%v:%v:flags=area", thumbWidth, thumbHeight), "format=yuv444p"),
		})})
		times := source.Index.Times
		for frame := 1; frame < len(differ.changes); frame++ {
			if !differ.cutAt(frame) {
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

// frameDiffer is given small frames, and keeps how much each differs from the few before it.
type frameDiffer struct {
	frames   int
	progress func(float64)
	pending  []byte
	recent   [lookback][]byte
	// changes[i][n] is between frame i and the one n+1 before it.
	changes [][lookback]float32
}

func (d *frameDiffer) Write(p []byte) (int, error) {
	d.pending = append(d.pending, p...)
	for ; len(d.pending) >= thumbBytes; d.pending = d.pending[thumbBytes:] {
		frame := slices.Clone(d.pending[:thumbBytes])
		var change [lookback]float32
		for back, earlier := range d.recent {
			change[back] = distance(frame, earlier)
		}
		copy(d.recent[1:], d.recent[:])
		d.recent[0] = frame
		d.changes = append(d.changes, change)
	}
	d.progress(float64(len(d.changes)) / float64(d.frames))
	return len(p), nil
}

// distance is the mean difference in brightness, plus that in each of the two colour planes.
func distance(a, b []byte) float32 {
	sum := 0
	for i := range b {
		sum += max(int(a[i])-int(b[i]), int(b[i])-int(a[i]))
	}
	return float32(sum) / (thumbWidth * thumbHeight)
}

func (d *frameDiffer) cutAt(frame int) bool {
	// After a cut, every frame differs from every one before it. After a flash, the picture comes back.
	lasting := d.changes[frame][0]
	for after := frame; after < min(frame+lookback, len(d.changes)); after++ {
		for back := after - frame; back < min(lookback, after); back++ {
			lasting = min(lasting, d.changes[after][back])
		}
	}
	if lasting < minChange {
		return false
	}
	// Motion is the third largest change nearby. That passes over other cuts, and over frames that are only repeated.
	nearby := []float32{0, 0, 0}
	for other := max(frame-motionRadius, 1); other < min(frame+motionRadius+1, len(d.changes)); other++ {
		if other != frame {
			nearby = append(nearby, d.changes[other][0])
		}
	}
	slices.Sort(nearby)
	return lasting >= motionFactor*nearby[len(nearby)-3]
}
