package film

import (
	"context"

	"caskfilm/film/colour"
	"caskfilm/film/edit"
	"caskfilm/film/effects"
	"caskfilm/film/framing"
	"caskfilm/mcp/host"
	"caskfilm/media/effect"
)

// applyPreset sends a correction, which measures colour first, its own way.
func applyPreset(ctx context.Context, c edit.Call, in effects.ApplyPresetArgs) (edit.Report, error) {
	if in.Preset.Preset().Family == effect.Correction || in.Reference != "" {
		return colour.Correct(ctx, c, colour.Request{
			Preset: in.Preset, Owners: in.OwnersArg, Reference: in.Reference, Amount: in.Amount, When: in.ModifierRange,
		})
	}
	return framing.Edit(ctx, c, in, func(e *edit.Edit, o *framing.Observer) error { return effects.ApplyPreset(e, o, in) })
}

var presetTools = []tool{
	declare(host.Edit, spec{
		Name: "modifier_apply_preset", Title: "Apply a ready-made look or move", Profile: cut,
		Description: "Adds ordinary modifiers that can be edited afterwards. A move, a look, a voice or a correction (auto_colour, match) replaces the last of its sort. modifier_catalog describes each.",
	}, applyPreset),
}
