package flow

import (
	"caskfilm/flow/animations"
	"caskfilm/flow/edit"
)

var keyframeTools = []tool{
	view(spec{
		Name: "keyframe_list", Title: "List keyframes", Profile: all,
		Description: "Lists the keyframes and the animations (presets, staggers, moves) of a node, of its `subtree`, of the camera " +
			"(`node_id` \"camera\"), or with no node of everything. With `every`, it samples values and their speeds a second instead, " +
			"as they are after keyframes, presets and moves. Paged.",
	}, animations.ListKeys),

	commit(spec{
		Name: "keyframe_set", Title: "Set a keyframe", Profile: core, Flags: idempotent,
		Description: "Sets a property's `value` at a `time`, in place of any keyframe there. Keyframes replace the resting value; before the " +
			"first and after the last, the value stays. `easing` shapes the way to the next keyframe (default ease_in_out_cubic). " +
			"`keys` sets many, of any nodes and properties, so a whole move is one call: " +
			`[{"time":0,"properties":{"x":0,"opacity":0},"easing":"snappy"},{"time":1,"properties":{"x":200,"opacity":1}}]. ` +
			"For entrances and exits, animation_apply_preset is quicker and survives changes of layout. Colours blend in Oklab, and `d` morphs. " +
			"`node_id` may be camera. " + edit.TimeDoc,
	}, animations.SetKeys),

	commit(spec{
		Name: "keyframe_clear", Title: "Clear keyframes", Profile: core, Flags: destructive | idempotent,
		Description: "Clears the keyframes of a node or of the camera: all, or those of one `property`, or from `start` to `end`. " +
			"A property with none left has its resting value again. With `animation_id`, it clears one preset, text animation, stagger, " +
			"curve, pointer move or camera move instead.",
	}, animations.Clear),

	commit(spec{
		Name: "keyframe_set_easing", Title: "Change an easing", Profile: all, Flags: idempotent,
		Description: "Changes the easing on the way from keyframes to their next: all of a node's, or those of one `property`, or from " +
			"`start` to `end`. Give a name, cubic-bezier(x1,y1,x2,y2), `steps`, or a spring by its `bounce`, which settles exactly on the " +
			"next keyframe. With `animation_id`, it changes the easing of a preset or a move.",
	}, animations.SetEasing),
}
