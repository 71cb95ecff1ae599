package film

import (
	"context"

	"caskfilm/engine/session"
	"caskfilm/film/edit"
	"caskfilm/film/shots"
)

var shotTools = []tool{
	read(spec{
		Name: "shot_get", Title: "Inspect a shot", Profile: all,
		Description: "The camera's keys, and who is in frame, where and how large, in fractions of the frame: at `time`, or else first, middle and last.",
	}, func(ctx context.Context, c edit.Call, in struct {
		shots.ShotArg
		Time *edit.Seconds `json:"time,omitempty"`
		session.Page
	}) (shots.Detail, error) {
		return shots.Describe(ctx, c, in.ShotArg, in.Time, in.Page)
	}),

	commit(spec{
		Name: "shot_create", Title: "Create a shot", Profile: all,
		Description: "A camera over a range of the scene's time. By default, the 4 s after the last shot.",
	}, func(e *edit.Edit, in struct {
		sceneArg
		shots.ChangeArg
	}) error {
		return shots.Create(e, in.SceneID, in.ChangeArg)
	}),

	commit(spec{
		Name: "shot_set", Title: "Change a shot's name, range or order", Profile: all, Flags: idempotent,
		Description: "Changes what is given. Camera keys keep their times.",
	}, func(e *edit.Edit, in struct {
		shots.ShotArg
		shots.ChangeArg
		Order int `json:"order,omitempty" min:"1"`
		shots.SubjectsArg
	}) error {
		return shots.Set(e, in.ShotID, in.ChangeArg, in.SubjectsArg, in.Order)
	}),

	commit(spec{
		Name: "shot_delete", Title: "Delete a shot", Profile: all, Flags: destructive | idempotent,
		Description: "Its renders and their clips stay.",
	}, func(e *edit.Edit, in shots.ShotArg) error { return shots.Delete(e, in.ShotID) }),
}
