package audio

import (
	"cmp"
	"context"

	"caskfilm/flow/edit"
	"caskfilm/flow/model"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/library/analysis"
)

// TrackArg names a track.
type TrackArg struct {
	SoundID id.Sound `json:"sound_id,omitempty"`
	TrackID id.Sound `json:"track_id,omitempty" doc:"The same as sound_id."`
}

func (a TrackArg) name() id.Sound { return cmp.Or(a.SoundID, a.TrackID) }

func (a TrackArg) find(v edit.View) (model.Sound, error) {
	if a.name() == "" {
		return model.Sound{}, fault.Invalid("sound_id is required; audio_get lists the tracks")
	}
	return v.Sounds.Find(a.name())
}

// SetArgs is a track and what to change of it.
type SetArgs struct {
	TrackArg
	Settings
}

// Set changes a track.
func Set(ctx context.Context, c edit.Call, args SetArgs) (edit.Report, error) {
	if args.Target == nil {
		return c.Edit(ctx, func(e *edit.Edit) error {
			sound, err := args.changed(e.View)
			if err != nil {
				return err
			}
			put(e, sound)
			return nil
		})
	}
	return editAfterAnalysis(ctx, c, args, func(ctx context.Context, run analysis.Run, v edit.View) (change, error) {
		sound, err := args.changed(v)
		if err != nil {
			return nil, err
		}
		source, err := c.Source(ctx, v, sound.Asset)
		if err != nil {
			return nil, err
		}
		gain, measured, err := gainToReach(ctx, run, source, sound, *args.Target)
		return func(e *edit.Edit) error {
			if err := checkFresh(e, v, sound.ID, sound.Asset); err != nil {
				return err
			}
			if measured {
				sound.Gain = gain
			} else {
				e.Warn("%s is silent or too short to measure, and keeps its gain.", sound.ID)
			}
			put(e, sound)
			return nil
		}, err
	})
}

func (args SetArgs) changed(v edit.View) (model.Sound, error) {
	sound, err := args.find(v)
	if err != nil {
		return sound, err
	}
	return args.applyTo(v, sound, v.Assets.Shared(sound.Asset).Media)
}

// Remove removes a track. Its file stays in the library.
func Remove(e *edit.Edit, track TrackArg) error {
	sound, err := track.find(e.View)
	if err != nil && id.Issued(e.IDs, track.name()) {
		e.Note("%s had already been removed.", track.name())
		return nil
	}
	if err != nil {
		return err
	}
	e.Sounds.Delete(sound.ID)
	return nil
}
