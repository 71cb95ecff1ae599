package audio

import (
	"cmp"
	"context"
	"math"

	"caskfilm/flow/edit"
	"caskfilm/flow/model"
	"caskfilm/internal/fault"
	"caskfilm/library/analysis"
)

const usualBeatsPerBar = 4

// SetTempoArgs is a steady tempo, or the track to take one from.
type SetTempoArgs struct {
	BPM         float64   `json:"bpm,omitempty" like:"model.Tempo.BPM" doc:"A steady tempo. Without it, the beats are a track's own."`
	Offset      edit.Time `json:"offset,omitempty" doc:"The time of beat 1. With a track, a downbeat to count its bars from."`
	BeatsPerBar int       `json:"beats_per_bar,omitempty" like:"model.Tempo.BeatsPerBar" doc:"Default: the track's own 3 or 4, or else 4."`
	TrackArg
}

// SetTempo sets the beats that times are counted in. Whatever has been placed already stays where it is.
func SetTempo(ctx context.Context, c edit.Call, args SetTempoArgs) (edit.Report, error) {
	if args.BPM != 0 && args.name() != "" {
		return edit.Report{}, fault.Invalid("give either bpm or sound_id")
	}
	if args.BPM != 0 {
		return c.Edit(ctx, func(e *edit.Edit) error {
			offset, err := e.TimeOr("offset", args.Offset, 0)
			if err != nil {
				return err
			}
			setTempo(e, model.Tempo{BPM: args.BPM, Offset: offset, BeatsPerBar: cmp.Or(args.BeatsPerBar, usualBeatsPerBar)})
			return nil
		})
	}
	return editAfterAnalysis(ctx, c, args, func(ctx context.Context, run analysis.Run, v edit.View) (change, error) {
		sound, err := args.track(v)
		if err != nil {
			return nil, err
		}
		tempo, err := args.tempoOf(ctx, c, run, v, sound)
		return func(e *edit.Edit) error {
			if err := checkFresh(e, v, sound.ID, sound.Asset); err != nil {
				return err
			}
			setTempo(e, tempo)
			return nil
		}, err
	})
}

func setTempo(e *edit.Edit, tempo model.Tempo) {
	composition := e.Composition()
	composition.Tempo = tempo
	e.SetComposition(composition)
	last := math.Floor(tempo.BeatAt(composition.Duration))
	e.Note("Beat 1 is at %v, and the last before the end is beat %.0f, in bar %.0f.",
		edit.ToMillis(tempo.Beat(1)).Ticks(), last, math.Ceil(last/float64(tempo.BeatsPerBar)))
}

// track is the one that is named, or else the one that the tempo follows, or else the first music.
func (args SetTempoArgs) track(v edit.View) (model.Sound, error) {
	if args.name() != "" {
		return args.find(v)
	}
	if followed, ok := v.Sounds.Get(v.Composition().Tempo.Sound); ok {
		return followed, nil
	}
	for sound := range v.Sounds.Values() {
		if sound.Role == model.Music || v.Sounds.Len() == 1 {
			return sound, nil
		}
	}
	return model.Sound{}, fault.Invalid("there is no music to take a tempo from; audio_add some, or give bpm or sound_id")
}

func (args SetTempoArgs) tempoOf(ctx context.Context, c edit.Call, run analysis.Run, v edit.View, sound model.Sound) (model.Tempo, error) {
	source, err := c.Source(ctx, v, sound.Asset)
	if err != nil {
		return model.Tempo{}, err
	}
	beats, err := run.Beats(ctx, source, args.BeatsPerBar)
	if err != nil {
		return model.Tempo{}, err
	}
	if beats.Tempo == 0 {
		return model.Tempo{}, fault.New(fault.BadMedia, "%s has no steady beat; give bpm instead, or place markers", sound.ID)
	}
	kept := beats.Times[:min(len(beats.Times), model.MaxBeats)]
	tempo := model.Tempo{BPM: beats.Tempo, BeatsPerBar: beats.PerBar, Beats: kept, First: beats.Downbeats[0]}
	if args.Offset != "" {
		given, err := v.Time("offset", args.Offset)
		if err != nil {
			return model.Tempo{}, err
		}
		heard := tempo.Following(sound)
		nearest := heard.First + int(math.Round(heard.BeatAt(given))) - 1
		tempo.First = (nearest%beats.PerBar + beats.PerBar) % beats.PerBar
	}
	return tempo.Following(sound), nil
}
