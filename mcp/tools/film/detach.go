package film

import (
	"caskfilm/film/clips"
	"caskfilm/film/edit"
	"caskfilm/timeline"
)

var detachTools = []tool{
	commit(spec{
		Name: "clip_detach_audio", Title: "Separate a clip's sound", Profile: cut,
		Description: "Moves a clip's sound to a new, linked clip on an audio track, and gives its `id`. Edit either one with `alone` for J and L cuts.",
	}, func(e *edit.Edit, in struct {
		edit.ClipsArg
		Track timeline.TrackRef `json:"track,omitempty" doc:"Default: the first audio track with room on which it sounds the same, or a new one."`
	}) error {
		return clips.DetachSound(e, in.ClipsArg, in.Track)
	}),
}
