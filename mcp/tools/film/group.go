package film

import (
	"caskfilm/film/clips"
	"caskfilm/film/edit"
	"caskfilm/mcp/host"
	"caskfilm/timeline"
)

var groupTools = []tool{
	commit(spec{
		Name: "clip_detach_audio", Title: "Separate a clip's sound", Profile: cut,
		Description: "Moves a clip's sound to a new, linked clip on an audio track, and gives its `id`. Edit either one with `alone` for J and L cuts.",
	}, func(e *edit.Edit, in struct {
		edit.ClipsArg
		Track timeline.TrackRef `json:"track,omitempty" doc:"Default: the first audio track with room on which it sounds the same, or a new one."`
	}) error {
		return clips.DetachSound(e, in.ClipsArg, in.Track)
	}),

	commit(spec{
		Name: "clip_link", Title: "Link clips so that they move together", Profile: all, Flags: idempotent,
		Description: "Links clips on different tracks. A move, trim, split, speed change or delete of one then does the same to the others.",
	}, clips.Link),

	commit(spec{
		Name: "clip_unlink", Title: "Unlink clips", Profile: all, Flags: idempotent,
		Description: "Takes clips out of their links.",
	}, clips.Unlink),

	commit(spec{
		Name: "clip_nest", Title: "Fold clips into a nested timeline", Profile: all,
		Description: "Moves clips into a new timeline, and puts one clip of that on the lowest of their tracks, or on another if that would change the film. " +
			"That clip, whose `id` is given, takes speed, modifiers and transitions like any other.",
	}, func(e *edit.Edit, in struct {
		edit.ClipsArg
		Name string `json:"name,omitempty" max:"100"`
	}) error {
		return clips.Nest(e, in.ClipsArg, in.Name)
	}),

	commit(spec{
		Name: "clip_unnest", Title: "Unfold a nested timeline", Profile: all,
		Description: "Replaces a nested clip with copies of the clips that it plays. The nested timeline stays in the project.",
	}, func(e *edit.Edit, in clipArg) error { return clips.Unnest(e, in.ID) }),

	declare(host.Edit, spec{
		Name: "clip_switch_angle", Title: "Cut between cameras", Profile: all, Flags: idempotent,
		Description: "Among synced cameras on stacked tracks, shows one at a time: at the given `switches`, or following whoever is speaking. " +
			"The others are only hidden, so no sound changes and it can be done again." + mayNeedRetry,
	}, clips.SwitchAngles),
}
