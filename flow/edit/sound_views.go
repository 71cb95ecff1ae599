package edit

import (
	"caskfilm/flow/model"
	"caskfilm/internal/id"
	"caskfilm/media/mediatime"
)

// Sound is a track in an answer.
type Sound struct {
	ID    id.Sound   `json:"id"`
	Asset id.Asset   `json:"asset_id"`
	Name  string     `json:"name"`
	Role  model.Role `json:"role"`
	// It is heard from At to End, which the composition's end may bring forward.
	At  Seconds `json:"at"`
	End Seconds `json:"end"`
	In  Seconds `json:"in"`
	Out Seconds `json:"out"`

	Gain    float64 `json:"gain_db"`
	Duck    float64 `json:"duck_db,omitempty"`
	FadeIn  Seconds `json:"fade_in,omitempty"`
	FadeOut Seconds `json:"fade_out,omitempty"`
	Muted   bool    `json:"muted,omitempty"`
}

// ShowSound describes a track as it is heard.
func (v View) ShowSound(sound model.Sound) Sound {
	asset, _ := v.Assets.Get(sound.Asset)
	source, played := sound.SourceRange(asset.Media.Duration), v.Playback(sound)
	return Sound{
		ID: sound.ID, Asset: sound.Asset, Name: asset.Name, Role: sound.Role,
		At: Seconds(sound.At), End: Seconds(played.Span.End), In: Seconds(source.Start), Out: Seconds(source.End),
		Gain: sound.Gain, Duck: sound.Duck, FadeIn: Seconds(played.FadeIn), FadeOut: Seconds(played.FadeOut), Muted: sound.Muted,
	}
}

// Tempo is the tempo in an answer.
type Tempo struct {
	BPM float64 `json:"bpm"`
	// Offset is the time of beat 1.
	Offset      Seconds  `json:"offset"`
	BeatsPerBar int      `json:"beats_per_bar"`
	Sound       id.Sound `json:"sound_id,omitempty"`
}

// ShowTempo returns nil where there is none.
func ShowTempo(tempo model.Tempo) *Tempo {
	if tempo.BPM == 0 {
		return nil
	}
	return &Tempo{BPM: tempo.BPM, Offset: ToMillis(tempo.Beat(1)), BeatsPerBar: tempo.BeatsPerBar, Sound: tempo.Sound}
}

// ToMillis rounds a time to a millisecond.
func ToMillis(t mediatime.Ticks) Seconds { return Seconds(t.Round(mediatime.Millisecond)) }

// Take is how an asset was generated, in an answer.
type Take struct {
	Model  string `json:"model"`
	Prompt string `json:"prompt"`
	Seed   *int64 `json:"seed,omitempty"`
	Words  int    `json:"timed_words,omitempty"`
}

// ShowTake leaves out the words, which audio_get gives.
func ShowTake(take model.Take) Take {
	return Take{Model: take.Model, Prompt: Shorten(take.Prompt, Brief.Characters), Seed: take.Seed, Words: len(take.Words)}
}
