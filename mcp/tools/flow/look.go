package flow

import "caskfilm/flow/compositions"

var lookTools = []tool{
	read(spec{
		Name: "composition_render_frame", Title: "Look at a frame", Profile: core,
		Description: "A picture of the frame at a time, drawn as an export draws it. `region` or `node_id` looks closely, and stays sharp. " +
			"`outlines` draws each node's box and id, and the paths of those that are moving. What is transparent stays so in a PNG, " +
			"and is a chequerboard in a JPEG.",
	}, compositions.RenderFrame),
}
