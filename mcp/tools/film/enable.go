package film

import (
	"caskfilm/film/clips"
	"caskfilm/film/edit"
)

var enableTools = []tool{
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
}
