package film

import (
	"caskfilm/film/edit"
	"caskfilm/film/effects"
	"caskfilm/film/tracking"
	"caskfilm/internal/id"
	"caskfilm/mcp/host"
)

var modifierTools = []tool{
	declare(host.Edit, spec{
		Name: "modifier_add", Title: "Add a modifier", Profile: core,
		Description: "Adds an effect to the end of the stack on clips, a track or an asset, and gives its `id`. " +
			"Positions and sizes are fractions of the frame. To hide something, put a redact on the asset, and look at what is `lost`.",
	}, tracking.AddModifier),

	declare(host.Edit, spec{
		Name: "modifier_set", Title: "Change or switch off a modifier", Profile: cut, Flags: idempotent,
		Description: "Changes the parameters, the time range or the switch that is given, and keeps the rest.",
	}, tracking.SetModifier),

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

	declare(host.Edit, spec{
		Name: "modifier_copy", Title: "Copy modifiers to other clips", Profile: cut,
		Description: "Adds copies of a clip's modifiers, with their keyframes, to other clips.",
	}, tracking.CopyModifiers),
}
