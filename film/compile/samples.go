package compile

import (
	"context"

	"caskfilm/export/mix"
	"caskfilm/export/picture"
	"caskfilm/internal/cache"
	"caskfilm/media/dsp"
	"caskfilm/media/effect"
	"caskfilm/media/mediatime"
)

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
		return heard, mix.Listen(ctx, r.Cache, sound, film.Sources, func(decoded *mix.Spool) error {
			decoded.Master(sound, nil)(heard)
			return decoded.Err()
		})
	})
}
