package export

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"strings"

	"caskfilm/media/ffmpeg"
	"caskfilm/media/mp4"
)

// encodeBatch encodes a batch as one stream with an IDR picture at the start of each piece, and stores the pieces apart.
func (x *run) encodeBatch(ctx context.Context, b batch, threads int) error {
	dir, err := os.MkdirTemp(x.work.Dir, "batch-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	rate, path := x.plan.Format.Rate, filepath.Join(dir, "batch.mp4")
	var starts []string
	frames := 0
	for _, t := range b.tasks {
		// A little early, because one version of ffmpeg takes the nearest frame and another the next.
		starts = append(starts, max(rate.Time(int64(frames))-rate.Frame()/10, 0).Decimal())
		frames += t.recipe.Frames
	}
	options := ffmpeg.Options{"f": "mp4", "r": rate.String(), "fps_mode": "cfr", "force_key_frames": strings.Join(starts, ",")}
	maps.Copy(options, x.plan.Encoder)

	runs, reported := b.runs(), 0
	progress := func(done int) {
		x.meter.advance(float64(done - reported))
		reported = done
	}
	return setting{Catalog: x.plan.Catalog, threads: threads, scratch: dir}.perform(runs, func(s *stage) error {
		if err := s.render(ctx, ffmpeg.Command{OnFrames: progress}, runs, numbered(rate), ffmpeg.FileURL(path), options); err != nil {
			return err
		}
		if reported < frames {
			return errShort
		}
		x.noteDamage(s, b)
		return x.storePieces(path, b.tasks, frames)
	})
}

func (x *run) storePieces(path string, tasks []task, count int) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	tracks, err := mp4.Read(file)
	if err != nil || len(tracks) != 1 || tracks[0].AVC == nil {
		return errors.New("ffmpeg did not write the H.264 stream that it was asked for")
	}
	samples, err := tracks[0].Samples()
	if err != nil || len(samples) != count {
		return fmt.Errorf("ffmpeg encoded %d frames instead of %d", len(samples), count)
	}
	frames := storedFrames(samples)
	for _, t := range tasks {
		piece := reel{Config: *tracks[0].AVC, Frames: frames[:t.recipe.Frames], data: file}
		if !samples[0].Sync || !closed(piece.Frames) {
			return errors.New("ffmpeg did not start a piece with a key frame")
		}
		if err := x.Cache.Put(t.key, piece.save); err != nil {
			return err
		}
		frames, samples = frames[t.recipe.Frames:], samples[t.recipe.Frames:]
	}
	return nil
}
