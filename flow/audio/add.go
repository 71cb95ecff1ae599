// Package audio is Flow's sound: its tracks, their levels, and the tempo to cut against.
package audio

import (
	"cmp"
	"context"
	"fmt"

	"caskfilm/common/imports"
	"caskfilm/flow/assets"
	"caskfilm/flow/edit"
	"caskfilm/flow/model"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/library/analysis"
	"caskfilm/library/decode"
)

const (
	// usualLoudness is what music and speech are brought to, in LUFS. Ducking then puts the one well under the other.
	usualLoudness = -16
	// maxUsualGain keeps that from making a roar of a room's tone.
	maxUsualGain = 24
)

// Add adds a track of an asset, or of a file that joins the library in the same commit.
func Add(ctx context.Context, c edit.Call, path string, asset id.Asset, settings Settings) (edit.Report, error) {
	if (path == "") == (asset == "") {
		return edit.Report{}, fault.Invalid("give either path or asset_id")
	}
	query := []any{path, asset, settings}
	return editAfterAnalysis(ctx, c, query, func(ctx context.Context, run analysis.Run, v edit.View) (change, error) {
		var file imports.File
		var source *decode.Source
		var err error
		if path != "" {
			file, source, err = assets.ProbeFile(ctx, c, path)
		} else {
			source, err = c.Source(ctx, v, asset)
		}
		if err != nil {
			return nil, err
		}
		sound, err := newSound(ctx, run, v, source, settings)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", cmp.Or(path, string(asset)), err)
		}
		return func(e *edit.Edit) error {
			if err := checkFresh(e, v, "", asset); err != nil {
				return err
			}
			sound.ID, sound.Asset = id.Next[id.Sound](e.IDs), asset
			if path != "" {
				sound.Asset = assets.AddFiles(e, file)[0]
			}
			if settings.Role == "" && sound.Role != model.Voice {
				e.Note("It is taken for %s. If it is speech, audio_set its role to voice, and music will duck under it.", sound.Role)
			}
			if settings.Role == "" && sound.Role == model.Voice {
				e.Note("It is taken for a voice, so music ducks under it; audio_set gives it another role.")
			}
			e.Report.ID = string(sound.ID)
			put(e, sound)
			return nil
		}, nil
	})
}

// newSound works out a track of a file, but for its ids. Music and speech are levelled unless a gain is given.
func newSound(ctx context.Context, run analysis.Run, v edit.View, source *decode.Source, settings Settings) (_ model.Sound, err error) {
	if settings.Role == "" {
		if settings.Role, err = likelyRole(ctx, v, source); err != nil {
			return model.Sound{}, err
		}
	}
	sound, err := settings.applyTo(v, model.Sound{}, source.Media)
	switch {
	case err != nil:
	case settings.Target != nil:
		sound.Gain, _, err = gainToReach(ctx, run, source, sound, *settings.Target)
	case settings.Gain == nil && sound.Role != model.Effect:
		sound.Gain, _, err = gainToReach(ctx, run, source, sound, usualLoudness)
		sound.Gain = min(sound.Gain, maxUsualGain)
	}
	return sound, err
}
