package compile

import (
	"context"

	"caskfilm/export/mix"
	"caskfilm/export/picture"
	"caskfilm/internal/cache"
	"caskfilm/internal/fault"
	"caskfilm/library/decode"
	"caskfilm/media/dsp"
	"caskfilm/media/effect"
	"caskfilm/media/mediatime"
)

// withDecodedMix decodes what a mix needs into a scratch file, and lets a function play it.
func (r *Renderer) withDecodedMix(ctx context.Context, film *compiler, sound mix.Mix, listen func(*mix.Spool) error) error {
	work, err := r.Cache.Begin()
	if err != nil {
		return err
	}
	defer work.Close()
	decoded, err := mix.Decode(ctx, work.Path("spool"), sound, film.Sources, func(*decode.Source) {})
	if err != nil {
		return err
	}
	defer decoded.Close()
	return fault.Catch(func() error { return listen(decoded) })
}

// Samples returns a short span of a film's mix.
func (r *Renderer) Samples(ctx context.Context, subject Subject, span mediatime.Range) ([]dsp.Sample, error) {
	film, err := r.newOnlineCompiler(ctx, subject, span, effect.Sound)
	if err != nil {
		return nil, err
	}
	sound, err := film.mix(span)
	if err != nil {
		return nil, err
	}
	return cache.Memo(r.Cache, cache.KeyOf("heard", picture.Version, sound), func() ([]dsp.Sample, error) {
		heard := make([]dsp.Sample, sound.Samples)
		return heard, r.withDecodedMix(ctx, film, sound, func(decoded *mix.Spool) error {
			decoded.Master(sound, nil)(heard)
			return decoded.Err()
		})
	})
}
