package main

import (
	"context"

	"caskfilm/examples/agent"
)

// addWindow lays out the product. No node in it has a position: rows and columns give those.
func addWindow(ctx context.Context, a *agent.Agent) {
	button := args{
		"name": "button", "padding": "20 56", "fill": "accent", "corner_radius": 18,
		"children": []args{{"text": "Make", "font_size": 36}},
	}
	prompt := args{
		"name": "prompt", "layout": "row", "align": "centre", "gap": 24, "padding": "20 20 20 36",
		"fill": "background", "stroke": "border", "corner_radius": 28,
		"children": []args{
			{"icon": "sparkles", "size": 44, "fill": "accent"},
			{"name": "request", "text": "A launch film for our new API", "font_size": 44, "font_weight": 500, "width": "fill"},
			button,
		},
	}
	cards := args{
		"layout": "row", "gap": 32, "height": "fill",
		"children": []args{card("Type", lettering()), card("Charts", bars()), card("Numbers", dial())},
	}
	window := a.Edit(ctx, "node_add_container", args{
		"device": "window", "title": "Launch", "place": "centre", "width": 1520, "height": 840,
		"layout": "column", "gap": 32, "padding": 48, "start": demoStart, "end": demoEnd,
		"children": []args{prompt, cards},
	})
	a.Edit(ctx, "animation_apply_preset", args{"node_id": window, "preset": "scale_in"})
	a.Edit(ctx, "animation_apply_preset", args{"node_id": window, "preset": "blur_out"})
}

func card(label string, picture args) args {
	return args{
		"layout": "column", "width": "fill", "padding": 36, "fill": "text/4", "stroke": "border", "corner_radius": 28,
		"children": []args{
			{"text": label, "font_size": 34, "font_weight": 500, "fill": "muted"},
			{"layout": "row", "height": "fill", "justify": "centre", "align": "centre", "children": []args{picture}},
		},
	}
}

func lettering() args {
	return args{"name": "letters", "text": "Aa", "font_size": 260, "fill": accents}
}

func bars() args {
	var bars []args
	for _, height := range []int{90, 150, 130, 220, 310} {
		bars = append(bars, args{"width": 52, "height": height, "corner_radius": 12, "fill": "linear-gradient(accent_2, accent)"})
	}
	return args{"name": "bars", "layout": "row", "align": "end", "gap": 18, "children": bars}
}

func dial() args {
	return args{"name": "dial", "shape": "ellipse", "size": 310, "stroke": "text/8", "stroke_width": 24, "children": []args{
		{"name": "ring", "shape": "arc", "size": 286, "place": "centre", "end_angle": 331, "stroke": accents, "stroke_width": 24},
		{"name": "figure", "number": "0%", "value": 92, "font_size": 92, "place": "centre"},
	}}
}

// makeRequest moves in on the prompt, types in it and clicks. It returns when the click lands.
func makeRequest(ctx context.Context, a *agent.Agent) (clicked float64) {
	a.Edit(ctx, "camera_apply_move", args{
		"move": "frame", "node_id": "prompt", "zoom": 1.22, "offset": []int{0, 200}, "at": demoStart + 0.4,
	})
	a.Edit(ctx, "animation_apply_to_text", args{"node_id": "request", "preset": "type_on", "at": demoStart + 0.6, "duration": 1.3})
	pointer := a.Edit(ctx, "node_add_pointer", args{"x": 1240, "y": 640, "size": 56, "start": demoStart + 1.6, "end": demoStart + 4})
	click := agent.Ask[struct {
		At float64 `json:"click_at"`
	}](ctx, a, "pointer_perform", args{"to": "button", "offset": []int{56, 14}, "action": "click", "at": demoStart + 1.9})
	a.Edit(ctx, "animation_apply_preset", args{"node_id": pointer, "preset": "fade_in"})
	a.Edit(ctx, "animation_apply_preset", args{"node_id": pointer, "preset": "fade_out"})
	return click.At
}

// showResults fills the cards from left to right, while the camera draws back. A slow push keeps the hold alive.
func showResults(ctx context.Context, a *agent.Agent, clicked float64) {
	first, second, third := clicked+0.3, clicked+0.8, clicked+1.4
	a.Edit(ctx, "camera_apply_move", args{"move": "reset", "at": clicked + 0.1})
	a.Edit(ctx, "animation_apply_to_text", args{"node_id": "letters", "by": "letter", "interval": 0.1, "at": first})
	a.Edit(ctx, "keyframe_set", args{"node_id": "letters", "property": "font_weight", "keys": []args{
		{"time": first, "value": 100}, {"time": first + 2, "value": 800},
	}})
	a.Edit(ctx, "animation_stagger", args{"node_id": "bars", "preset": "grow_in", "at": second})
	a.Edit(ctx, "animation_apply_preset", args{"node_id": "dial", "preset": "scale_in", "at": third})
	a.Edit(ctx, "animation_apply_preset", args{
		"node_id": "ring", "preset": "draw_on", "at": third, "duration": 1.4, "easing": "ease_out_quart", // in step with the count
	})
	a.Edit(ctx, "animation_apply_preset", args{"node_id": "figure", "preset": "count_up", "at": third})
	a.Edit(ctx, "camera_apply_move", args{
		"move": "push_in", "amount": 1.06, "at": third, "duration": demoEnd - third, "easing": "ease_in_sine",
	})
	a.Edit(ctx, "camera_apply_move", args{"move": "reset", "at": demoEnd, "duration": 0})
}
