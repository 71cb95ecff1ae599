package film

import (
	"caskfilm/film/clips"
	"caskfilm/film/edit"
	"caskfilm/film/framing"
	"caskfilm/media/graphic"
)

var graphicTools = []tool{
	observed(spec{
		Name: "title_add", Title: "Add a title", Profile: core,
		Description: "Puts text on screen as a clip. Its `style` gives it a design and an animation, and anything else given overrides that. " +
			"Text fits the safe area in any format, and keeps off faces unless placed.",
	}, func(e *edit.Edit, o *framing.Observer, in struct {
		Text string `json:"text" like:"graphic.Title.Text"`
		clips.GraphicSlotArg
		graphic.Design
	}) error {
		return clips.AddTitle(e, o, graphic.Title{Text: in.Text, Design: in.Design}, in.GraphicSlotArg)
	}),

	observed(spec{
		Name: "title_set", Title: "Change a title", Profile: core, Flags: idempotent,
		Description: "Changes what is given, and keeps the rest. Also sets a Flow clip's `values`.",
	}, clips.SetTitles),

	commit(spec{
		Name: "shape_add", Title: "Add a shape or call-out", Profile: all,
		Description: "Adds a colour or gradient fill, a box, an ellipse, an arrow, or a spotlight that dims all else, as a clip. " +
			"A fill covers the frame unless it has a box; for a background, give a low `track`.",
	}, func(e *edit.Edit, in struct {
		graphic.Shape
		clips.GraphicSlotArg
	}) error {
		return clips.AddShape(e, in.Shape, in.GraphicSlotArg)
	}),
}
