package main

import (
	"context"
	"image"

	"caskfilm/examples/agent"
)

// startOverlay creates a project with no background. It has the film's shape and a shorter side of 1080, whatever the film's size.
func startOverlay(ctx context.Context, flow *agent.Agent, name, path string, shape image.Point, seconds float64) {
	half := shape.Mul(540).Div(min(shape.X, shape.Y))
	flow.Edit(ctx, "project_create", args{"name": name, "path": path, "width": 2 * half.X, "height": 2 * half.Y, "duration": seconds})
	flow.Edit(ctx, "composition_set_background", args{"fill": "none"})
}

// makeLowerThird makes one that fits whatever name and role a clip gives it.
func makeLowerThird(ctx context.Context, flow *agent.Agent, path string, shape image.Point) {
	startOverlay(ctx, flow, "Lower third", path, shape, 4)
	card := flow.Edit(ctx, "node_add_container", args{
		"place": "bottom_left", "layout": "row", "fill": "background/90", "corner_radius": 16, "clip": true,
		"children": []args{
			{"width": 18, "fill": "accent"},
			{"name": "words", "layout": "column", "gap": 4, "padding": []int{28, 48, 28, 36}, "children": []args{
				{"text": "{{name}}", "font_size": 68},
				{"text": "{{role}}", "font_size": 40, "font_weight": 500, "fill": "accent"},
			}},
		},
	})
	flow.Edit(ctx, "animation_apply_preset", args{"node_id": card, "preset": "wipe_in", "at": 0})
	flow.Edit(ctx, "animation_stagger", args{"node_id": "words", "preset": "rise_in", "at": 0.2})
	flow.Edit(ctx, "animation_apply_preset", args{"node_id": card, "preset": "fade_out", "at": 3.5})
}

func makeChart(ctx context.Context, flow *agent.Agent, path string, shape image.Point) {
	startOverlay(ctx, flow, "Chart", path, shape, 4)
	card := flow.Edit(ctx, "node_add_container", args{
		"place": "right", "layout": "column", "padding": 48, "fill": "background/90", "corner_radius": 32,
	})
	bars := flow.Edit(ctx, "node_add_chart", args{
		"parent_id": card, "width": 760, "height": 600, "kind": "bar", "title": "Viewers this year", "number": "0.0a",
		"data": args{"labels": []string{"Q1", "Q2", "Q3", "Q4"}, "values": []int{1200, 1900, 3400, 5600}},
	})
	flow.Edit(ctx, "animation_apply_preset", args{"node_id": card, "preset": "rise_in", "at": 0})
	flow.Edit(ctx, "animation_apply_preset", args{"node_id": bars, "preset": "draw_on", "at": 0.3})
	flow.Edit(ctx, "animation_apply_preset", args{"node_id": card, "preset": "fade_out", "at": 3.5})
}
