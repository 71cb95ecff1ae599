package export

import (
	"context"
	"encoding/json"
	"io"

	"caskfilm/export/mix"
	"caskfilm/export/picture"
	"caskfilm/internal/cache"
	"caskfilm/internal/process"
	"caskfilm/library"
	"caskfilm/media/dsp"
)

func (p *Plan) soundKey(build string) cache.Key {
	return cache.KeyOf("sound", picture.Version, build, p.File.Sound, p.Preset.Loudness, p.Mix)
}

// encodeSound mixes the whole film and encodes it as one track.
func (x *run) encodeSound(ctx context.Context, key cache.Key) error {
	path := x.work.Path("sound.mp4")
	encoding := mix.Encoding{Options: x.plan.File.Sound, Muxer: x.plan.File.soundMuxer(), Samples: x.plan.Mix.Samples, Encoders: process.Workers()}
	if err := encoding.To(ctx, path, func(w io.Writer) error { return x.playMix(ctx, w) }); err != nil {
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
	sound, key := x.plan.Mix, x.plan.soundKey(x.build)
	decoded, err := mix.Decode(ctx, x.work.Path("spool"), sound, x.plan.Sources, func(source *library.Source) { x.damage.note(source, key) })
	if err != nil {
		return err
	}
	defer decoded.Close()
	x.heard = mix.Check{}
	if target := x.plan.Preset.Loudness; target != 0 {
		if sound.Boost, x.heard.Loudness, err = decoded.BoostTo(ctx, sound, target); err != nil {
			return err
		}
	}
	stream := x.heard.ListenTo(decoded.Master(sound, func(n int64, peak float32) { x.heard.NoteOver(n, dsp.Decibels(float64(peak))-sound.Gain()) }))
	if err := decoded.Write(ctx, w, stream, sound.Samples, func(n int64) { x.meter.advance(x.plan.soundCost(n)) }); err != nil {
		return err
	}
	notes, _ := json.Marshal(x.heard)
	return x.Cache.PutBytes(cache.KeyOf("hearing", key), notes)
}
