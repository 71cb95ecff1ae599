package flow

import "caskfilm/flow/cameras"

var cameraTools = []tool{
	measure(spec{
		Name: "camera_get", Title: "Read the camera", Profile: all,
		Description: "Gives the camera's centre, zoom and rotation `at` a time, after its keyframes and moves; the part of the composition " +
			"and the top-level nodes that are in view; and its keyframes and moves, paged.",
	}, cameras.Get),

	commit(spec{
		Name: "camera_add", Title: "Add the camera", Profile: core, Flags: idempotent,
		Description: "Sets the camera's resting centre, zoom and rotation; a second call changes them. At first it sees the whole " +
			"composition, so the other camera tools work without this. It moves everything but the background and nodes that are `fixed`. " +
			"Its id is camera.",
	}, cameras.Add),

	commit(spec{
		Name: "camera_set_keyframe", Title: "Animate the camera", Profile: all, Flags: idempotent,
		Description: "Sets keyframes at a `time` for those of centre, zoom and rotation that are given. Each needs two keyframes to move. " +
			"`easing` shapes the way to the next (default ease_in_out_cubic), and zoom blends by ratio. camera_apply_move is usually quicker. " +
			"The keyframe tools take `node_id` \"camera\".",
	}, cameras.SetKeyframe),

	commitTimed(spec{
		Name: "camera_apply_move", Title: "Apply a camera move", Profile: core,
		Description: "Adds a camera `move` that starts `at` a time: push_in or pull_out (by `amount` or to `zoom`), pan, frame (`node_id`), " +
			"follow (`node_id`, or else the pointer; smoothly, until a later move aims elsewhere), roll, shake, or reset to the resting view. " +
			"Each starts from wherever the camera then is and stays where it ends, so moves chain and overlap with no jump, and follow " +
			"nodes through later edits. Answers with its `id`, to change or clear it by, and its `end`.",
	}, cameras.ApplyMove),
}
