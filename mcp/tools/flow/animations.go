package flow

import (
	"context"

	"caskfilm/flow/animations"
	"caskfilm/flow/edit"
	"caskfilm/mcp/host"
)

// timedReport is the answer of a tool that makes an operation.
type timedReport struct {
	edit.Report
	animations.Timing
}

// commitTimed is commit for such a tool.
func commitTimed[In any](s spec, apply func(*edit.Edit, In) (animations.Timing, error)) tool {
	return declare(host.Edit, s, func(ctx context.Context, c edit.Call, in In) (out timedReport, err error) {
		out.Report, err = c.Edit(ctx, func(e *edit.Edit) (err error) {
			out.Timing, err = apply(e, in)
			return err
		})
		return out, err
	})
}

var animationTools = []tool{
	read(spec{
		Name: "animation_catalog", Title: "List the presets and easings", Profile: core,
		Description: "Lists the entrances, exits, emphasis, loops, text animations, camera moves, pointer actions and easings, " +
			"with what each does and its defaults.",
	}, func(context.Context, edit.Call, struct{}) (animations.Catalog, error) {
		return animations.ShowCatalog(), nil
	}),

	commitTimed(spec{
		Name: "animation_apply_preset", Title: "Apply a ready-made animation", Profile: core,
		Description: "Plays a preset on nodes, starting `at` a time, relative to where they rest. Entrances (rise_in, fade_in, slide_in, " +
			"pop_in, scale_in, blur_in, wipe_in, reveal_in, grow_in, draw_on, count_up) hide a node until they start; exits (fade_out, " +
			"slide_out…) hide it afterwards. There are also emphasis (pulse, shake) and loops (float, spin). The defaults are tuned, so " +
			"`node_ids`, `preset` and `at` are enough. Answers with its `id`, to change or clear it by, and its `end`. " + edit.TimeDoc,
	}, animations.ApplyPreset),

	commitTimed(spec{
		Name: "animation_apply_to_text", Title: "Animate text by letter, word or line", Profile: core,
		Description: "Plays a preset on each letter, word or line of a text in turn; the first starts `at` a time. Good ones are rise_in " +
			"(the default), reveal_in (from behind a mask), blur_in, pop_in, type_on (with a caret) and their exits. Or give the properties " +
			"to come `from`, or to leave `to`. `duration` is each piece's, and for typing the whole. The text stays editable. " +
			"Answers with its `id` and its `end`.",
	}, animations.ApplyToText),

	commitTimed(spec{
		Name: "animation_stagger", Title: "Stagger a group", Profile: core, Flags: idempotent,
		Description: "Has the children of `node_id`, or the nodes in `node_ids`, take turns. With a `preset`, each plays it, the first " +
			"starting `at` a time. Without one, each one's own keyframes and animations are delayed by its turn. Children that are added " +
			"or reordered later take their turns too. The default interval is 0.08 s, and less for many. A second call for the same nodes " +
			"and time replaces the first. Answers with its `id`, and with a preset its `end`.",
	}, animations.Stagger),

	commitTimed(spec{
		Name: "animation_follow_curve", Title: "Move a node along a curve", Profile: all, Flags: idempotent,
		Description: "Moves a node's anchor (its middle, by default) along a smooth curve through `points`, or along a path node, setting off " +
			"`at` a time. It goes by distance, so its speed is the easing's: linear is steady. It waits at the curve's start and stays at its " +
			"end. A second call for the same node and time replaces the first. Answers with its `id` and its `end`.",
	}, animations.FollowCurve),

	commit(spec{
		Name: "animation_retime", Title: "Move or stretch an animation in time", Profile: all,
		Description: "Moves (`by`), stretches (`scale`) or puts on the nearest `beats` the keyframes, animations, starts and ends of nodes " +
			"and all that is inside them, or one animation by its id. `node_ids` may have camera, or root for every node. " +
			"composition_shift_time moves sound and markers too.",
	}, animations.Retime),

	commitTimed(spec{
		Name: "pointer_perform", Title: "Move the pointer and click", Profile: core,
		Description: "Moves the pointer on a gentle arc `to` a node or a point, and does an `action`. `at` is when it sets off; a click " +
			"lands as it arrives, and the answer's `click_at` says when, so start the reaction there. It aims at where the node is on " +
			"arrival, whatever layout, parents and the camera do. A drag presses where the pointer is, and takes the node that it last " +
			"went to (or `carry`) along to `to`. Answers with its `id` and its `end`.",
	}, animations.Perform),
}
