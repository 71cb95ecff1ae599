package export

import (
	"context"
	"errors"
	"io"
	"maps"
	"os"
	"strconv"

	"golang.org/x/sync/errgroup"

	"caskfilm/internal/cache"
	"caskfilm/internal/ffmpeg"
)

func (p *Plan) soundKey(build string) cache.Key {
	return cache.KeyOf("sound", rendererVersion, build, p.Preset.Sound, p.Mix)
}

// encodeSound mixes the whole film and encodes it as one stream. Separately encoded AAC pieces would each add padding, and drift.
func (x *run) encodeSound(ctx context.Context, key cache.Key) error {
	scratch, err := os.Create(x.work.Path("spool"))
	if err != nil {
		return err
	}
	defer os.Remove(scratch.Name())
	defer scratch.Close()
	decoded, err := fillSpool(ctx, scratch, x.plan.Mix, x.plan.Sources, func(source *Source) { x.damage.note(source, key) })
	if err != nil {
		return err
	}
	path := x.work.Path("sound.mp4")
	options := ffmpeg.Options{"f": "mp4"}
	maps.Copy(options, x.plan.Preset.Sound)
	mixed, sink := io.Pipe()
	var both errgroup.Group
	both.Go(func() error {
		defer sink.Close()
		err := (&mixer{Mix: x.plan.Mix, spool: decoded}).writeTo(sink, func(n int64) { x.meter.advance(x.plan.soundCost(n)) })
		if errors.Is(err, io.ErrClosedPipe) {
			return nil // the encoder has stopped, and has the cause
		}
		return err
	})
	both.Go(func() error {
		defer mixed.Close()
		input := ffmpeg.Stdin(ffmpeg.Options{"f": "f32le", "ar": strconv.Itoa(sampleRate), "ac": strconv.Itoa(channels)})
		_, err := ffmpeg.Run(ctx, ffmpeg.Command{Stdin: mixed, Args: input.To(ffmpeg.FileURL(path), options)})
		return err
	})
	if err := both.Wait(); err != nil {
		return err
	}
	return x.Cache.PutFile(key, path)
}
