package compile

import (
	"context"

	"caskfilm/export/mix"
	"caskfilm/export/picture"
	"caskfilm/internal/cache"
	"caskfilm/internal/id"
	"caskfilm/library/analysis"
	"caskfilm/library/loudness"
	"caskfilm/media/dsp"
	"caskfilm/media/effect"
	"caskfilm/media/mediatime"
)

// Loudness is a mix as it is exported.
type Loudness struct {
	loudness.Measurement
	// Overs are where it would have passed the ceiling, had the limiter not turned it down.
	Overs []Over
}

// Over is a stretch that the limiter turned down, and its peak in dB before that.
type Over struct {
	Span mediatime.Range
	Peak float64
}

// Loudness measures a span of a film. With some clips named, it measures them alone and unlimited, before their gains and fades.
func (r *Renderer) Loudness(
	ctx context.Context, run analysis.Run, subject Subject, span mediatime.Range, solo ...id.Clip,
) (Loudness, error) {
	film, err := r.newOnlineCompiler(ctx, subject, span, effect.Sound)
	if err != nil {
		return Loudness{}, err
	}
	sound, err := film.mix(span, solo...)
	if err != nil {
		return Loudness{}, err
	}
	key := cache.KeyOf("loudness", picture.Version, sound, span.Start, solo != nil)
	return cache.Memo(r.Cache, key, func() (measured Loudness, err error) {
		err = mix.Listen(ctx, r.Cache, sound, film.Sources, func(decoded *mix.Spool) error {
			var stream dsp.Stream
			if solo != nil {
				stream = decoded.Play(sound).Skip(sound.Lead)
			} else {
				stream = decoded.Master(sound, func(n int64, peak float32) {
					measured.recordOver(span, span.Start+mix.Samples.Time(n), dsp.Decibels(float64(peak)))
				})
			}
			measured.Measurement, err = decoded.Measure(ctx, run, stream, sound.Samples)
			return err
		})
		return measured, err
	})
}

func (l *Loudness) recordOver(within mediatime.Range, at mediatime.Ticks, peak float64) {
	const apart = mediatime.Second / 2
	if !within.Contains(at) {
		return
	}
	if last := len(l.Overs) - 1; last < 0 || at-l.Overs[last].Span.End > apart {
		l.Overs = append(l.Overs, Over{Span: mediatime.Span(at, 0), Peak: peak})
	}
	over := &l.Overs[len(l.Overs)-1]
	over.Span.End, over.Peak = at+mediatime.Millisecond, max(over.Peak, peak)
}
