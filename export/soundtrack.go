package export

import (
	"context"
	"encoding/json"
	"io"

	"caskfilm/export/mix"
	"caskfilm/export/picture"
	"caskfilm/internal/cache"
	"caskfilm/internal/process"
	"caskfilm/library/decode"
	"caskfilm/media/dsp"
	"caskfilm/media/ffmpeg"
)

func (p *Plan) soundKey(build string) cache.Key {
	return cache.KeyOf("sound", picture.Version, build, p.File.Sound, p.Preset.Loudness, p.Mix)
}

// encodeSound puts the film's sound track in the cache.
func (x *exportRun) encodeSound(ctx context.Context, key cache.Key) error {
	path, err := x.encodeTrack(ctx)
	if err != nil {
		return err
	}
	if !x.damage.affects(key) { // without its audio check, no other export takes it
		check, _ := json.Marshal(x.audioCheck)
		if err := x.Cache.PutBytes(cache.KeyOf("hearing", key), check); err != nil {
			return err
		}
	}
	return x.Cache.PutFile(key, path)
}

// findSound reports whether the cache has the encoded mix, and loads its audio check.
func (x *exportRun) findSound(key cache.Key) bool {
	check, ok := x.Cache.Bytes(cache.KeyOf("hearing", key))
	return ok && json.Unmarshal(check, &x.audioCheck) == nil && x.Cache.Touch(key)
}

// encodeTrack mixes the whole film and encodes it as one track, in a scratch file.
func (x *exportRun) encodeTrack(ctx context.Context) (path string, err error) {
	path, file := x.work.Path("sound.mp4"), x.plan.File
	encoding := mix.Encoding{
		Options: file.Sound, Muxer: file.SoundMuxer(), Samples: x.plan.Mix.Samples,
		Silent: len(x.plan.Mix.Buses) == 0, Encoders: process.Workers(),
	}
	return path, x.encodeMix(ctx, ffmpeg.File(path, "mov"), func(play mixWriter) error { return encoding.Encode(ctx, path, play) })
}

// mixWriter writes the mix as it is exported.
type mixWriter = func(io.Writer) error

// encodeMix has a function encode the mix into a file. A lossy codec can overshoot by several dB on dense sound,
// so a loud mix is decoded again, and limited further until the file itself is under its ceiling. One that stays over is noted.
func (x *exportRun) encodeMix(ctx context.Context, made ffmpeg.Input, encode func(mixWriter) error) error {
	const rounds, margin = 4, 0.3
	sound, key := x.plan.Mix, x.plan.soundKey(x.build)
	onDamage := func(source *decode.Source) { x.damage.record(source, key) }
	decoded, err := mix.Decode(ctx, x.work.Path("spool"), sound, x.plan.Sources, onDamage)
	if err != nil {
		return err
	}
	defer decoded.Close()
	ceiling := mix.FileCeiling(x.plan.Preset.Loudness != 0)
	for round := 1; ; round++ {
		mixed := ceiling - mix.MaxOvershoot
		if err := encode(func(w io.Writer) error { return x.writeMix(ctx, decoded, sound, &mixed, w) }); err != nil {
			return err
		}
		if !x.plan.File.LossySound() || round == 1 && mixed <= ceiling-mix.MaxOvershoot {
			return nil
		}
		peak, err := mix.PeakOver(ctx, made, sound.Samples, ceiling)
		if err != nil || peak <= ceiling {
			return err
		}
		if round == rounds {
			x.audioCheck.Overshoot = &peak
			return nil
		}
		sound.Headroom += (peak - ceiling + margin) * float64(round) // the limiter may not have been at work yet
	}
}

// writeMix writes the mastered mix and runs the audio check on it. It raises *peak to the mix's true peak.
func (x *exportRun) writeMix(ctx context.Context, decoded *mix.Spool, sound mix.Mix, peak *float64, w io.Writer) (err error) {
	x.audioCheck = mix.Check{}
	if target := x.plan.Preset.Loudness; target != 0 {
		if sound.Boost, x.audioCheck.Loudness, err = decoded.Normalise(ctx, sound, target); err != nil {
			return err
		}
	}
	mastered := decoded.Master(sound, func(n int64, over float32) { x.audioCheck.RecordPeak(n, dsp.Decibels(float64(over))-sound.Gain()) })
	return decoded.Write(ctx, w, x.audioCheck.DetectSilence(dsp.MeterTruePeak(mastered, peak)), sound.Samples, func(n int64) {
		if sound.Headroom == 0 { // a second try was not counted on
			x.progress.advance(x.plan.soundCost(n))
		}
	})
}
