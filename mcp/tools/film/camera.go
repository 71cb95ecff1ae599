package film

import (
	"caskfilm/film/edit"
	"caskfilm/film/shots"
)

var cameraTools = []tool{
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
}
