package export

import (
	"context"
	"encoding/json"
	"io"
	"math"

	"caskfilm/internal/cache"
	"caskfilm/library/analysis"
	"caskfilm/media/dsp"
	"caskfilm/media/ffmpeg"
)

func (p *Plan) soundKey(build string) cache.Key {
	return cache.KeyOf("sound", rendererVersion, build, p.File.Sound, p.Preset.Loudness, p.Mix)
}

// encodeSound mixes the whole film and encodes it as one stream. Separately encoded AAC pieces would each add padding, and drift.
func (x *run) encodeSound(ctx context.Context, key cache.Key) error {
	path := x.work.Path("sound.mp4")
	args := ffmpeg.Floats(sampleRate).To(ffmpeg.FileURL(path), x.plan.File.Sound.With(ffmpeg.Options{"f": "mp4"}))
	if err := ffmpeg.Feed(ctx, ffmpeg.Command{Args: args}, func(w io.Writer) error { return x.playMix(ctx, w) }); err != nil {
		return err
	}
	return x.Cache.PutFile(key, path)
}

// hasSound reports whether the cache has the encoded mix, and what was heard in it.
func (x *run) hasSound(key cache.Key) bool {
	notes, ok := x.Cache.Bytes(cache.KeyOf("hearing", key))
	return ok && json.Unmarshal(notes, &x.heard) == nil && x.Cache.Keep(key)
}

// playMix writes the mix as it is exported, and notes what it hears.
func (x *run) playMix(ctx context.Context, w io.Writer) error {
	mix, key := x.plan.Mix, x.plan.soundKey(x.build)
	decoded, err := fillSpool(ctx, x.work.Path("spool"), mix, x.plan.Catalog, func(source *Source) { x.damage.note(source, key) })
	if err != nil {
		return err
	}
	defer decoded.Close()
	x.heard = hearing{}
	if target := x.plan.Preset.Loudness; target != 0 {
		if mix.Boost, x.heard.Loudness, err = decoded.boostTo(ctx, mix, target); err != nil {
			return err
		}
	}
	stream := x.heard.listenTo(decoded.master(mix, func(n int64, peak float32) { x.heard.noteOver(n, dsp.Decibels(float64(peak))-mix.gain()) }))
	if err := decoded.write(ctx, w, stream, mix.Samples, func(n int64) { x.meter.advance(x.plan.soundCost(n)) }); err != nil {
		return err
	}
	notes, _ := json.Marshal(x.heard)
	return x.Cache.PutBytes(cache.KeyOf("hearing", key), notes)
}

// boostTo finds the gain that brings a mix to a loudness, and the loudness reached. The limiter takes some of it back, so it measures again.
func (s *spool) boostTo(ctx context.Context, mix Mix, target float64) (boost, reached *float64, err error) {
	const rounds, closeEnough, mostBoost = 6, 0.15, 40
	var gain, lastGain, last float64
	for round := 1; ; round++ {
		mix.Boost = &gain
		measured, err := analysis.Run{Ctx: ctx, Progress: func(float64) {}}.Meter(sampleRate, samples.Time(mix.Samples), func(w io.Writer) error {
			return s.write(ctx, w, s.master(mix, nil), mix.Samples, func(int64) {})
		})
		short, slope := target-measured.Integrated, 1.0
		if err != nil || measured.Integrated <= analysis.Quietest || math.Abs(short) <= closeEnough || round == rounds || gain == mostBoost {
			return &gain, &measured.Integrated, err
		} else if round > 1 {
			slope = min(max((measured.Integrated-last)/(gain-lastGain), 0.25), 1)
		}
		gain, lastGain, last = min(gain+short/slope, mostBoost), gain, measured.Integrated
	}
}
