package flow

import (
	"caskfilm/flow/compositions"
	"caskfilm/flow/edit"
)

var compositionReadTools = []tool{
	view(spec{
		Name: "composition_get", Title: "Read the composition", Profile: core,
		Description: "The size, rate, `duration`, background, motion blur, theme, markers and brief, and an outline of the `nodes` from the " +
			"back to the front: id, name, kind, parent, when each shows and what is animated. node_get has a node's properties.",
	}, compositions.Get),
}

var compositionTools = []tool{
	commit(spec{
		Name: "composition_set", Title: "Change the composition's name or format", Profile: core, Flags: idempotent,
		Description: "Changes what is given. A shorter `duration` deletes nothing: what comes later is only not shown.",
	}, compositions.Set),

	commit(spec{
		Name: "composition_set_background", Title: "Set the background", Profile: core, Flags: idempotent,
		Description: "The background stays still when the camera moves. It is the fill of the node root, so keyframe_set can animate it.",
	}, compositions.SetBackground),

	commit(spec{
		Name: "composition_set_theme", Title: "Set the named colours and fonts", Profile: all, Flags: idempotent,
		Description: "Nodes that use a name follow it, and so do the defaults of text, icons and the background. A `preset` sets all the " +
			"usual names: midnight (violet on blue-black, the default), daylight (blue on white), graphite (lime on black), " +
			"paper (rust on cream), ocean, sunset, forest or terminal. `colours` and `fonts` go on top of that.",
	}, compositions.SetTheme),

	commit(spec{
		Name: "composition_shift_time", Title: "Open or close up time", Profile: all, Flags: destructive,
		Description: "Moves everything at or after `at` by some seconds: keyframes, animations, starts and ends, sounds, markers and the " +
			"composition's end. Closing up drops the keyframes that later ones move past.",
	}, compositions.ShiftTime),

	commit(spec{
		Name: "marker_set", Title: "Name a moment", Profile: all, Flags: idempotent,
		Description: "Adds, moves or removes a marker. " + edit.TimeDoc + " Times are worked out when they are given, so moving a marker " +
			"moves nothing else; composition_shift_time does.",
	}, compositions.SetMarker),
}
