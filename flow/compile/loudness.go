package compile

import (
	"context"

	"caskfilm/export/mix"
	"caskfilm/export/picture"
	"caskfilm/flow"
	"caskfilm/flow/model"
	"caskfilm/internal/cache"
	"caskfilm/internal/id"
	"caskfilm/library/analysis"
	"caskfilm/library/decode"
	"caskfilm/library/loudness"
	"caskfilm/media/dsp"
	"caskfilm/media/mediatime"
)

// HasSound reports whether anything plays in a span.
func HasSound(state *flow.State, span mediatime.Range) bool { return len(playing(state, span)) > 0 }

// Loudness measures a span as it is exported.
func (r *Renderer) Loudness(ctx context.Context, run analysis.Run, subject Subject, span mediatime.Range) (loudness.Measurement, error) {
	subject = r.AsOnDisk(ctx, subject)
	media, heard := r.newFiles(ctx, subject), map[id.Asset]*decode.Source{}
	for _, name := range SoundAssets(subject.State, span) {
		heard[name] = media.source(name)
	}
	if _, err := media.outcome(); err != nil {
		return loudness.Measurement{}, err
	}
	sound, err := mixOf(subject.State, heard, span)
	if err != nil {
		return loudness.Measurement{}, err
	}
	catalog := picture.NewCatalog()
	media.addTo(catalog)
	return measure(ctx, run, "mix", sound, catalog.Sources, func(s *mix.Spool) dsp.Stream { return s.Master(sound, nil) })
}

// maxMeasured is enough of a track to tell its level.
const maxMeasured = 10 * mediatime.Minute

// TrackLoudness measures a part of a file as it plays in a mix, before any gain, fade or limit.
func TrackLoudness(ctx context.Context, run analysis.Run, source *decode.Source, part mediatime.Range) (loudness.Measurement, error) {
	span := mediatime.Range{End: min(part.Length(), maxMeasured)}
	alone := player{Playback: model.Playback{Span: span}, in: part.Start}
	bus := mix.Bus{Regions: []mix.Region{alone.region(source.ID, span, span, 0)}}
	sound := mix.Mix{Samples: mix.Samples.Count(span.End), Buses: []mix.Bus{bus}}
	sources := map[decode.SourceID]*decode.Source{source.ID: source}
	return measure(ctx, run, "track", sound, sources, func(s *mix.Spool) dsp.Stream { return s.Play(sound) })
}

func measure(
	ctx context.Context, run analysis.Run, what string,
	sound mix.Mix, sources map[decode.SourceID]*decode.Source, play func(*mix.Spool) dsp.Stream,
) (loudness.Measurement, error) {
	key := cache.KeyOf("loudness of a "+what, picture.Version, sound)
	return cache.Memo(run.Cache, key, func() (found loudness.Measurement, err error) {
		err = mix.Listen(ctx, run.Cache, sound, sources, func(decoded *mix.Spool) (err error) {
			found, err = decoded.Measure(ctx, run, play(decoded), sound.Samples)
			return err
		})
		return found, err
	})
}
