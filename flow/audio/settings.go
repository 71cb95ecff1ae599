package audio

import (
	"context"
	"math"

	"caskfilm/flow"
	"caskfilm/flow/compile"
	"caskfilm/flow/edit"
	"caskfilm/flow/model"
	"caskfilm/internal/fault"
	"caskfilm/library"
	"caskfilm/library/analysis"
	"caskfilm/library/decode"
	"caskfilm/library/loudness"
	"caskfilm/media/mediatime"
	"caskfilm/media/soundtrack"
)

// Settings are what can be said of a track. Those that are left out stay as they are.
type Settings struct {
	Role    model.Role    `json:"role,omitempty"`
	At      edit.Time     `json:"at,omitempty" doc:"When it starts: seconds, a marker or a beat."`
	In      *edit.Seconds `json:"in,omitempty" like:"model.Sound.In" doc:"The second of the file that is heard first."`
	Out     *edit.Seconds `json:"out,omitempty" like:"model.Sound.Out"`
	Gain    *float64      `json:"gain_db,omitempty" like:"model.Sound.Gain"`
	Target  *float64      `json:"target_lufs,omitempty" min:"-60" max:"-5" doc:"Instead of gain_db."`
	FadeIn  *edit.Seconds `json:"fade_in,omitempty" like:"model.Sound.FadeIn" doc:"Seconds."`
	FadeOut *edit.Seconds `json:"fade_out,omitempty" like:"model.Sound.FadeOut"`
	Duck    *float64      `json:"duck_db,omitempty" min:"-60" max:"60" doc:"How far it is lowered under a voice. Music has 12."`
	Muted   *bool         `json:"muted,omitempty"`
}

// applyTo returns a track of a file with all the settings but the loudness target.
func (s Settings) applyTo(v edit.View, sound model.Sound, media library.Media) (_ model.Sound, err error) {
	if s.Gain != nil && s.Target != nil {
		return sound, fault.Invalid("give either gain_db or target_lufs")
	}
	if s.Role != "" && s.Role != sound.Role {
		sound.Role, sound.Duck = s.Role, 0
		if s.Role == model.Music {
			sound.Duck = soundtrack.DuckDepth
		}
	}
	if sound.At, err = v.TimeOr("at", s.At, sound.At); err != nil {
		return sound, err
	}
	sound.In = s.In.Or(sound.In)
	sound.Out = s.Out.Or(sound.Out)
	sound.FadeIn = s.FadeIn.Or(sound.FadeIn)
	if s.Out != nil && (sound.Out <= sound.In || sound.Out > media.Duration+mediatime.Millisecond) && media.Sound != nil {
		return sound, fault.New(fault.OutOfRange, "out is %v; it must be after in (%v), and within the file's %v", sound.Out, sound.In, media.Duration)
	}
	if s.FadeOut != nil {
		sound.FadeOut = new(s.FadeOut.Ticks())
	}
	if s.Gain != nil {
		sound.Gain = *s.Gain
	}
	if s.Duck != nil {
		sound.Duck = math.Abs(*s.Duck)
	}
	if s.Muted != nil {
		sound.Muted = *s.Muted
	}
	return sound, flow.CheckSound(sound, media)
}

// gainToReach measures a track, and returns the gain that brings it to a loudness. It reports false if there is nothing to measure.
func gainToReach(ctx context.Context, run analysis.Run, source *decode.Source, sound model.Sound, target float64) (float64, bool, error) {
	const maxGain = 40
	found, err := compile.TrackLoudness(ctx, run, source, sound.SourceRange(source.Media.Duration))
	if err != nil || found.Integrated <= loudness.Min {
		return 0, false, err
	}
	return min(math.Round(10*(target-found.Integrated))/10, maxGain), true, nil
}

// put stores a track, and says what of it will not be heard.
func put(e *edit.Edit, sound model.Sound) {
	e.Sounds.Put(sound.ID, sound)
	asset, _ := e.Assets.Get(sound.Asset)
	end, ownEnd := e.Composition().Duration, sound.TimeOf(sound.SourceRange(asset.Media.Duration).End)
	switch {
	case sound.At >= end:
		e.Warn("%s starts at %v, and the composition ends at %v, so it is not heard.", sound.ID, sound.At, end)
	case sound.Role == model.Voice && ownEnd > end:
		e.Warn("%s speaks until %v, and is cut off by the composition's end at %v.", sound.ID, edit.ToMillis(ownEnd).Ticks(), end)
	}
}
