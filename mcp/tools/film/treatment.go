package film

import (
	"caskfilm/film/clips"
	"caskfilm/film/edit"
	"caskfilm/internal/id"
	"caskfilm/mcp/host"
	"caskfilm/timeline"
)

type switchArgs struct {
	Enabled *bool `json:"enabled,omitempty"`
	Muted   *bool `json:"muted,omitempty"`
}

var treatmentTools = []tool{
	commit(spec{
		Name: "clip_set_enabled", Title: "Enable or mute a clip", Profile: cut, Flags: idempotent,
		Description: "A clip that is not `enabled` keeps its place but is neither seen nor heard. A `muted` one is only seen, and a `hidden` one only heard.",
	}, func(e *edit.Edit, in struct {
		edit.ClipsArg
		switchArgs
		Hidden *bool `json:"hidden,omitempty"`
	}) error {
		return clips.SetEnabled(e, in.ClipsArg, in.Enabled, in.Muted, in.Hidden)
	}),

	commit(spec{
		Name: "clip_set_fit", Title: "Fit a clip to the frame", Profile: cut, Flags: idempotent,
		Description: "Says what becomes of a picture of another shape: shown whole, cropped to cover about a focus point, stretched, or whole over a blurred fill. " +
			"Or pins it to a `corner`, as for a logo.",
	}, clips.SetFit),

	commit(spec{
		Name: "clip_apply_layout", Title: "Arrange clips on screen", Profile: cut, Flags: idempotent,
		Description: "Shares the frame among clips that play at the same time on different tracks, in reading order. " +
			"In a picture in picture the first is the main one. Full gives each the whole frame again.",
	}, func(e *edit.Edit, in struct {
		IDs []id.Clip `json:"clip_ids"`
		timeline.LayoutOptions
	}) error {
		return clips.ApplyLayout(e, in.IDs, in.LayoutOptions)
	}),

	commit(spec{
		Name: "clip_set_fades", Title: "Fade a clip in or out", Profile: core, Flags: idempotent,
		Description: "Fades picture and sound at a clip's ends. The picture fades to what is under it, which is black on the lowest track.",
	}, clips.SetFades),

	declare(host.Edit, spec{
		Name: "clip_set_gain", Title: "Set a clip's volume", Profile: core, Flags: idempotent,
		Description: "Sets a gain in dB, or measures the clips with their modifiers and sets the gain that brings them to a loudness. The mix never clips.",
	}, clips.SetGain),
}
