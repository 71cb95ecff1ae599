package flow

import (
	"caskfilm/flow/edit"
	"caskfilm/flow/nodes"
	"caskfilm/flow/property"
	"caskfilm/mcp/host"
)

// adding ends the description of each tool that adds a node.
const adding = " It takes any property that node_catalog lists for its kind, and answers with `id` and the `box` where it rests."

func add(kind property.Kind, s spec, listed string) tool {
	return addWith(kind, s, listed, func(e *edit.Edit, in nodes.AddArg) error { return nodes.Add(e, kind, in) })
}

func addWith[In any](kind property.Kind, s spec, listed string, do func(*edit.Edit, In) error) tool {
	s.Profile = core
	s.Description += adding
	return withProperties(kind, listed+" name start end", commit(s, do))
}

var addTools = []tool{
	addWith(property.ContainerKind, spec{
		Name: "node_add_container", Title: "Add a container",
		Description: "A box or an ellipse: a card, a button, a scene or a plain group. With `layout` it places its children in a row, " +
			"column or grid, so they need no x or y. With no size it hugs them, and with no `fill` it is not seen. " +
			"`device` dresses it as a browser, window, phone or laptop. `children` builds a whole card or scene in this one call.",
	}, "x y place width height fill corner_radius stroke stroke_width shadow shape clip device title layout columns gap padding align justify opacity",
		nodes.AddContainer),

	add(property.TextKind, spec{
		Name: "node_add_text", Title: "Add text",
		Description: "Words as `text`, or as `runs` in several styles. It wraps at `width`. `place` keeps it centred or in a corner " +
			"whatever it says. `number` makes it a counter whose `value` can be animated. A sheet's rows can fill {{names}} in it.",
	}, "text runs font font_size font_weight fill x y place width text_align line_height letter_spacing text_fit max_lines number value opacity"),

	add(property.ImageKind, spec{
		Name: "node_add_image", Title: "Add an image or a video",
		Description: "Shows an asset from library_import. With one side given, the other keeps its shape. A video or a Lottie file plays from the node's start.",
	}, "asset_id x y place width height fit crop corner_radius stroke stroke_width shadow in speed loop opacity"),

	add(property.PathKind, spec{
		Name: "node_add_path", Title: "Add a path or shape",
		Description: "SVG path data as `d`, drawn where the same SVG would be unless it is given a size; or a `shape` that fills `width` and " +
			"`height`. One with only a `stroke` is not filled. Keyframes on `d` morph it, and on `trim_end` draw it on.",
	}, "d shape x y place width height fill stroke stroke_width stroke_cap stroke_join dash trim_start trim_end sides start_angle end_angle rotation opacity"),

	add(property.IconKind, spec{
		Name: "node_add_icon", Title: "Add an icon",
		Description: "A Lucide icon in the colour of `fill`. An unknown name is answered with the nearest.",
	}, "icon size fill stroke_width x y place opacity"),

	add(property.PointerKind, spec{
		Name: "node_add_pointer", Title: "Add the pointer",
		Description: "A mouse pointer or a touch, with its tip at `x`, `y`. Add it last, so that it is in front; pointer_perform moves it and clicks.",
	}, "style size x y fill"),

	withProperties(property.CodeKind, "code language theme line_numbers focus font_size x y place width height fill shadow name start end", commit(spec{
		Name: "node_add_code", Title: "Add a block of code", Profile: all,
		Description: "Highlighted source on a card that hugs it. Keyframes on `code` move the tokens that stay, and on `focus` dim all but " +
			"some lines. animation_apply_to_text types it (type_on), or brings it in line by line." + adding,
	}, func(e *edit.Edit, in nodes.AddArg) error { return nodes.Add(e, property.CodeKind, in) })),

	withProperties(property.ChartKind, "kind data title number colours stacked horizontal value_labels axis legend min max progress "+
		"x y place width height name start end", commit(spec{
		Name: "node_add_chart", Title: "Add a chart", Profile: all,
		Description: "Bars, lines, areas or a donut, from `data` or a `csv` file, with round axes and labels that fit. The preset draw_on " +
			"builds it, as keyframes on `progress` do. Keyframes on `data` move its marks and axes; those may be bare numbers." + adding,
	}, func(e *edit.Edit, in struct {
		nodes.AddArg
		CSV host.Path `json:"csv,omitempty" doc:"In place of data: a file with labels in its first column, and a series in each other one."`
		nodes.SheetArg
	}) error {
		return nodes.AddChart(e, in.AddArg, string(in.CSV), in.SheetArg)
	})),
}
