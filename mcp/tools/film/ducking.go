package film

import (
	"caskfilm/film/edit"
	"caskfilm/film/timelines"
)

var duckingTools = []tool{
	commit(spec{
		Name: "track_set_ducking", Title: "Lower a track under speech", Profile: cut, Flags: idempotent,
		Description: "Turns a track down by `depth_db` whenever other tracks sound. It is down before the first word and stays down between words. It follows later edits.",
	}, func(e *edit.Edit, in struct {
		edit.TrackArg
		edit.Ducking
	}) error {
		return timelines.SetDucking(e, in.TrackArg, in.Ducking)
	}),
}
