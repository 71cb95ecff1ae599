package export

import (
	"context"
	"io"
	"maps"

	"caskfilm/internal/cache"
	"caskfilm/internal/ffmpeg"
)

func (p *Plan) soundKey(build string) cache.Key {
	return cache.KeyOf("sound", rendererVersion, build, p.Preset.Sound, p.Mix)
}

// encodeSound mixes the whole film and encodes it as one stream. Separately encoded AAC pieces would each add padding, and drift.
func (x *run) encodeSound(ctx context.Context, key cache.Key) error {
	mix, path := x.plan.Mix, x.work.Path("sound.mp4")
	decoded, err := fillSpool(ctx, x.work.Path("spool"), mix, x.plan.Catalog, func(source *Source) { x.damage.note(source, key) })
	if err != nil {
		return err
	}
	defer decoded.Close()
	options := ffmpeg.Options{"f": "mp4"}
	maps.Copy(options, x.plan.Preset.Sound)
	err = ffmpeg.Feed(ctx, ffmpeg.Command{Args: ffmpeg.Floats(sampleRate).To(ffmpeg.FileURL(path), options)}, func(w io.Writer) error {
		return decoded.write(ctx, w, decoded.master(mix, nil), mix.Samples, func(n int64) { x.meter.advance(x.plan.soundCost(n)) })
	})
	if err != nil {
		return err
	}
	return x.Cache.PutFile(key, path)
}
