package flow

import "caskfilm/flow/compositions"

var sheetTools = []tool{
	read(spec{
		Name: "composition_render_sheet", Title: "Look across the composition", Profile: core,
		Description: "A contact sheet of up to twelve frames, evenly spaced from `start` to `end` and captioned with their times. " +
			"Over the whole film it shows the pacing; over a second, how one move goes.",
	}, compositions.RenderSheet),
}
