package film

import (
	"caskfilm/film/clips"
	"caskfilm/film/edit"
	"caskfilm/timeline"
)

var moveTools = []tool{
	commit(spec{
		Name: "clip_move", Title: "Move a clip", Profile: core, Flags: idempotent,
		Description: "Moves a clip so that it starts `at` a time, on its own track or another. Leaves a gap, and refuses to overlap.",
	}, func(e *edit.Edit, in struct {
		clipAtArg
		Track timeline.TrackRef `json:"track,omitempty"`
	}) error {
		return clips.Move(e, in.ClipArg, in.At, in.Track)
	}),

	commit(spec{
		Name: "clip_duplicate", Title: "Duplicate a clip", Profile: all,
		Description: "Places a copy with all its treatment, at the track's end unless `at` is given.",
	}, func(e *edit.Edit, in struct {
		edit.ClipArg
		At    *edit.Seconds     `json:"at,omitempty"`
		Track timeline.TrackRef `json:"track,omitempty"`
	}) error {
		return clips.Duplicate(e, in.ClipArg, in.At, in.Track)
	}),
}
