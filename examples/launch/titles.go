package main

import (
	"context"

	"caskfilm/examples/agent"
	"caskfilm/mcp/client"
)

type args = client.Args

// The film has three scenes: a promise, the product at work, and its name. These are seconds.
const demoStart, demoEnd, filmEnd = 3.2, 10.4, 13.5

const accents = "linear-gradient(90deg, accent, accent_2)"

func addPromise(ctx context.Context, a *agent.Agent) {
	promise := a.Edit(ctx, "node_add_text", args{
		"runs":      []args{{"text": "Motion graphics,\n"}, {"text": "made by your agent.", "fill": accents}},
		"font_size": 156, "line_height": 1.08, "place": "centre", "end": demoStart,
	})
	a.Edit(ctx, "animation_apply_to_text", args{"node_id": promise, "preset": "reveal_in"})
	a.Edit(ctx, "animation_apply_preset", args{"node_id": promise, "preset": "blur_out"})
}

func addName(ctx context.Context, a *agent.Agent) {
	mark := args{
		"fill": "linear-gradient(135deg, accent, accent_2)", "padding": 32, "corner_radius": 44,
		"children": []args{{"name": "mark", "icon": "wind", "size": 112}},
	}
	closing := a.Edit(ctx, "node_add_container", args{
		"place": "centre", "layout": "column", "align": "centre", "gap": 48, "start": demoEnd,
		"children": []args{
			{"layout": "row", "align": "centre", "gap": 48, "children": []args{mark, {"text": "Cask Flow", "font_size": 184}}},
			{"text": "No browser. No code.", "font_size": 56, "font_weight": 400, "fill": "text/75"},
		},
	})
	a.Edit(ctx, "animation_stagger", args{"node_id": closing, "preset": "blur_in", "interval": 0.45})
	a.Edit(ctx, "animation_apply_preset", args{"node_id": "mark", "preset": "draw_on"})
}
