package flow

import (
	"context"

	"caskfilm/flow/edit"
	"caskfilm/flow/nodes"
	"caskfilm/flow/property"
)

var nodeReadTools = []tool{
	read(spec{
		Name: "node_catalog", Title: "List the kinds of node", Profile: core,
		Description: "Each kind's properties, with their units, ranges, defaults, choices and whether they can be animated. " +
			"`common` has those of every kind, effects and masks among them. Give `kind` for a shorter answer.",
	}, func(_ context.Context, _ edit.Call, in nodes.CatalogArg) (nodes.Catalog, error) {
		return nodes.ListCatalog(in), nil
	}),

	measure(spec{
		Name: "node_get", Title: "Inspect a node", Profile: core,
		Description: "The `properties` that a node was given, its `box`, its children and what animates it. " +
			"With `at`, animated properties are as they then are. The ids root (the background and the top level) and camera work too.",
	}, nodes.Get),

	measure(spec{
		Name: "node_find", Title: "Find nodes", Profile: all,
		Description: "Lists the nodes that pass all the tests given: name, kind, words, or lying under a `point` of the screen at a time.",
	}, nodes.Find),

	measure(spec{
		Name: "node_measure", Title: "Measure nodes", Profile: core,
		Description: "Where nodes are after layout: `box` in the composition and `screen` through the camera, with their size before " +
			"transforms, whether they show, a text's `lines` and a path's `length`.",
	}, nodes.Measure),
}

var nodeSetTools = []tool{
	withProperties(property.ContainerKind, "", commit(spec{
		Name: "node_set", Title: "Change nodes", Profile: core, Flags: idempotent,
		Description: "Sets resting `properties` by name on one node or many, among them `name`, `visible`, `start` and `end`. " +
			"It warns where keyframes override one. " + edit.TimeDoc,
	}, nodes.Set)),

	withProperties(property.ContainerKind, "layout columns gap padding align justify wrap width height", commit(spec{
		Name: "node_set_layout", Title: "Lay out a container's children", Profile: core, Flags: idempotent,
		Description: "Makes a container, or root, place its children in a row, column or grid, which clears their x and y; " +
			"or frees them where they stand. A child's width or height may be fill, to share the room that is left.",
	}, nodes.SetLayout)),

	withProperties(property.ContainerKind,
		"shadow shadow_colour shadow_x shadow_y shadow_blur shadow_spread glow glow_colour glow_blur blur background_blur blend_mode",
		commit(spec{
			Name: "node_set_effects", Title: "Set a node's shadows, blur and blending", Profile: core, Flags: idempotent,
			Description: "Changes the effects that are given, and leaves the others. Each is a property, so keyframe_set animates it.",
		}, nodes.Set)),

	commit(spec{
		Name: "node_set_mask", Title: "Mask a node with another", Profile: all, Flags: idempotent,
		Description: "Shows a node only where another is. The mask keeps its own place and animation, and is no longer drawn. " +
			"To cut children off at their container's edge, set clip on that instead.",
	}, nodes.SetMask),
}

var nodeTreeTools = []tool{
	commit(spec{
		Name: "node_align", Title: "Align or distribute nodes", Profile: all, Flags: idempotent,
		Description: "Moves nodes once, with their keyframes: lines them up, spaces them evenly, or puts them beside another. " +
			"For an arrangement that lasts when text changes, use place or a container's layout.",
	}, nodes.Align),

	commit(spec{
		Name: "node_reparent", Title: "Nest or reorder nodes", Profile: core, Flags: idempotent,
		Description: "Moves nodes into a container, or within one; later children are in front. They keep their place on the screen, " +
			"unless a row, column or grid gives them a slot.",
	}, nodes.Reparent),

	withProperties(property.ContainerKind, "name layout gap padding fill", commit(spec{
		Name: "node_group", Title: "Group nodes", Profile: all,
		Description: "Puts nodes in a new container that hugs them, so that they move, fade and scale as one. They stay where they are, " +
			"unless it has a `layout`. It answers with `id` and `box`.",
	}, nodes.Group)),

	commit(spec{
		Name: "node_duplicate", Title: "Duplicate a node", Profile: all,
		Description: "Copies a node with its children and animation, and answers with `ids`. Build one card with named children, then make " +
			`the rest in one call: properties: [{"title.text": "Fast", "icon.icon": "zap"}, {"title.text": "Safe", "fill": "accent"}].`,
	}, nodes.Duplicate),

	commit(spec{
		Name: "node_delete", Title: "Delete nodes", Profile: core, Flags: destructive | idempotent,
		Description: "Deletes nodes with their children. Masks and animations that needed them go too, with a warning.",
	}, nodes.Delete),
}
