package film

import (
	"context"

	"caskfilm/engine/jobs"
	"caskfilm/engine/session"
	"caskfilm/film/edit"
	"caskfilm/film/shots"
	"caskfilm/mcp/host"
	"caskfilm/scenes"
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

	commit(spec{
		Name: "camera_place", Title: "Place the camera", Profile: all, Flags: idempotent,
		Description: "A fixed camera, in place of the shot's keys. The sensor is 36 mm wide, and the lens 35 mm by default.",
	}, func(e *edit.Edit, in struct {
		shots.ShotArg
		Position edit.Vec3 `json:"position"`
		Target   edit.Vec3 `json:"target"`
		shots.OpticsArg
	}) error {
		return shots.PlaceCamera(e, in.ShotArg, in.Position, in.Target, in.OpticsArg)
	}),

	commit(spec{
		Name: "camera_frame_subject", Title: "Frame a subject", Profile: all, Flags: idempotent,
		Description: "Works out a fixed camera, with headroom and looking room. Without `angle`, it keeps to the previous shot's side of the line. `over_the_shoulder` looks past `other` at the subject.",
	}, shots.FrameSubject),

	commit(spec{
		Name: "camera_set_keyframe", Title: "Animate the camera", Profile: all, Flags: idempotent,
		Description: "Sets or clears a keyframe. What is left out is as the camera is then. The path curves smoothly through the keys.",
	}, shots.SetCameraKey),

	commit(spec{
		Name: "camera_apply_move", Title: "Apply a camera move", Profile: all, Flags: idempotent,
		Description: "Writes the keys of an eased move from where the camera is, replacing those in its span. With no `amount`, a pan or a tilt stays on a moving subject. " +
			"`follow` travels with it, and `dolly_zoom` holds its size.",
	}, shots.MoveCamera),

	declare(host.Job, spec{
		Name: "shot_render", Title: "Render a shot to video", Profile: all, Flags: idempotent,
		Description: "Starts a job whose result is an asset, on a shot card. Rendering again updates its clips and card. In a depth pass, near is white.",
	}, func(ctx context.Context, c edit.Call, in struct {
		shots.ShotArg
		Pass scenes.Pass `json:"pass,omitempty"`
	}) (jobs.Status, error) {
		return shots.Render(ctx, c, in.ShotArg, in.Pass)
	}),
}
