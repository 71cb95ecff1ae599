package film

import (
	"context"

	"caskfilm/film/edit"
	"caskfilm/film/effects"
	"caskfilm/internal/id"
	"caskfilm/media/effect"
)

type modifierArg struct {
	ID id.Modifier `json:"modifier_id"`
}

var modifierTools = []tool{
	read(spec{
		Name: "modifier_catalog", Title: "List the kinds of modifier", Profile: core,
		Description: "Each kind's parameters with their units, ranges and defaults, and which can be animated; and the presets. Give `kind` for just one.",
	}, func(ctx context.Context, _ edit.Call, in struct {
		Kind effect.Kind `json:"kind,omitempty"`
	}) (effects.Catalog, error) {
		return effects.ListModifierKinds(in.Kind), nil
	}),

	commit(spec{
		Name: "modifier_add", Title: "Add a modifier", Profile: core,
		Description: "Adds an effect to the end of the stack on clips, a track or an asset, and gives its `id`. " +
			"Positions and sizes are fractions of the frame. To hide something, put a redact on the asset.",
	}, effects.AddModifier),

	commit(spec{
		Name: "modifier_set", Title: "Change or switch off a modifier", Profile: cut, Flags: idempotent,
		Description: "Changes the parameters, the time range or the switch that is given, and keeps the rest.",
	}, effects.SetModifier),

	commit(spec{
		Name: "modifier_remove", Title: "Remove a modifier", Profile: core, Flags: destructive | idempotent,
		Description: "Removes one modifier or several.",
	}, func(e *edit.Edit, in struct {
		ID  id.Modifier   `json:"modifier_id,omitempty"`
		IDs []id.Modifier `json:"modifier_ids,omitempty"`
	}) error {
		return effects.RemoveModifiers(e, in.ID, in.IDs)
	}),

	commit(spec{
		Name: "modifier_reorder", Title: "Reorder a clip's modifiers", Profile: cut, Flags: idempotent,
		Description: "Moves a modifier within its stack. Order matters: a mask before a transform moves with the picture.",
	}, func(e *edit.Edit, in struct {
		modifierArg
		Position int `json:"position" doc:"1 acts first."`
	}) error {
		return effects.ReorderModifier(e, in.ID, in.Position)
	}),

	commit(spec{
		Name: "modifier_copy", Title: "Copy modifiers to other clips", Profile: cut,
		Description: "Adds copies of a clip's modifiers, with their keyframes, to other clips.",
	}, effects.CopyModifiers),

	commit(spec{
		Name: "modifier_apply_preset", Title: "Apply a ready-made look or move", Profile: cut,
		Description: "Adds ordinary modifiers that can be edited afterwards. A move, a look or a voice replaces the last of its sort. modifier_catalog describes each.",
	}, effects.ApplyPreset),

	commit(spec{
		Name: "keyframe_set", Title: "Set a keyframe", Profile: cut, Flags: idempotent,
		Description: "Animates a modifier's parameter. Before the first key and after the last, the value stays. Keys stay on their frames through trims, splits and speed changes.",
	}, effects.SetKeyframes),

	commit(spec{
		Name: "keyframe_remove", Title: "Remove keyframes", Profile: cut, Flags: destructive | idempotent,
		Description: "Removes a modifier's keyframes: those of one `param` or of all, at one `time` or at all.",
	}, func(e *edit.Edit, in struct {
		modifierArg
		Param effect.ParamName `json:"param,omitempty"`
		Time  *edit.Seconds    `json:"time,omitempty"`
	}) error {
		return effects.RemoveKeyframes(e, in.ID, in.Param, in.Time)
	}),
}
