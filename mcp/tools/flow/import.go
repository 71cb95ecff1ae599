package flow

import (
	"context"

	"caskfilm/flow/edit"
	"caskfilm/flow/importer"
	"caskfilm/mcp/host"
)

var importTools = []tool{
	declare(host.Edit, spec{
		Name: "node_import", Title: "Import a drawing or an animation as nodes", Profile: all,
		Description: "Makes nodes of an SVG, a Lottie animation or another Flow project, to be edited, recoloured and animated like any others. " +
			"They go in one container, fitted inside the composition and centred unless you say otherwise. " +
			"Answers with its `id`, an `outline`, the `colours` used, and `left_out`: what could not be carried.",
	}, func(ctx context.Context, c edit.Call, in struct {
		Path host.Path `json:"path" doc:"A .svg, .svgz, .json, .lottie or .caskflow."`
		importer.Options
	}) (importer.Result, error) {
		return importer.Import(ctx, c, string(in.Path), in.Options)
	}),
}
