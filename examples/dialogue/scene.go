package main

import (
	"context"

	"caskfilm/mcp/client"
)

type (
	args = client.Args
	xyz  = [3]float64
)

// buildStation makes a country platform at dusk. It runs along X, with the waiting room behind and the track in front.
func (d *director) buildStation(ctx context.Context, scene string) {
	d.Edit(ctx, "scene_set", args{"scene_id": scene, "sky": "#33457a", "ground": "#6b6a6c", "grid": false, "fog": 90, "ambient": 0.3})
	for _, light := range []args{
		{"name": "sun", "position": xyz{9, 3, 6}, "colour": "#ffc08a", "intensity": 0.55},
		{
			"name": "lamp", "kind": "spot",
			"position": xyz{-0.4, 3.1, 1.9}, "target": xyz{-0.4, 1, 0}, "colour": "#ffe9c4", "intensity": 0.8, "cone": 120,
		},
	} {
		light["scene_id"] = scene
		d.Edit(ctx, "light_set", light)
	}
	for _, prop := range []args{
		{"name": "station", "kind": "wall", "position": xyz{0, 0, -1.6}, "size": xyz{13, 3.6, 0.3}, "colour": "#8b9a98", "openings": []args{
			{"kind": "door", "x": 2.6, "width": 1.1, "height": 2.3},
			{"kind": "window", "x": -3.4, "height": 1.5},
			{"kind": "window", "x": 0.6, "height": 1.5},
			{"kind": "window", "x": 4.9, "height": 1.5},
		}},
		{
			"name": "waiting room", "kind": "box", "parent": "station",
			"position": xyz{0, 0, -1.6}, "size": xyz{12.6, 3.2, 0.1}, "colour": "#e8bd78", "glows": true,
		},
		{
			"name": "roof", "kind": "box", "parent": "station",
			"position": xyz{0, 3.6, -0.6}, "size": xyz{13.6, 0.25, 3}, "colour": "#3c4048",
		},
		{
			"name": "timetable", "kind": "box", "parent": "station",
			"position": xyz{-1.9, 1.35, 0.17}, "size": xyz{0.6, 0.85, 0.04}, "colour": "#d9d6c8",
		},
		{"name": "edge", "kind": "box", "position": xyz{0, 0, 2.1}, "size": xyz{120, 0.01, 0.16}, "colour": "#d8b73e"},
		{"name": "track", "kind": "box", "position": xyz{0, 0, 4}, "size": xyz{120, 0.005, 3}, "colour": "#35322f"},
		{
			"name": "far rail", "kind": "box", "parent": "track",
			"position": xyz{0, 0, -1.1}, "size": xyz{120, 0.08, 0.07}, "colour": "#b4b6ba",
		},
		{
			"name": "near rail", "kind": "box", "parent": "track",
			"position": xyz{0, 0, 0.33}, "size": xyz{120, 0.08, 0.07}, "colour": "#b4b6ba",
		},
		{"name": "bench", "kind": "box", "position": xyz{-1.1, 0, -0.6}, "size": xyz{1.3, 0.4, 0.3}, "colour": "#2c2f33"},
		{
			"name": "seat", "kind": "box", "parent": "bench",
			"position": xyz{0, 0.4, 0.04}, "size": xyz{1.7, 0.05, 0.48}, "colour": "#3f6b55",
		},
		{
			"name": "back", "kind": "box", "parent": "bench",
			"position": xyz{0, 0.42, -0.22}, "size": xyz{1.7, 0.45, 0.05}, "colour": "#3f6b55",
		},
		{
			"name": "suitcase", "kind": "box",
			"position": xyz{-1.65, 0, 0}, "size": xyz{0.62, 0.46, 0.2}, "rotation": 20, "colour": "#b07a3c",
		},
		{"name": "west hedge", "kind": "box", "position": xyz{-21.5, 0, -1.6}, "size": xyz{30, 1.1, 0.8}, "colour": "#3f6048"},
		{"name": "east hedge", "kind": "box", "position": xyz{21.5, 0, -1.6}, "size": xyz{30, 1.1, 0.8}, "colour": "#3f6048"},
	} {
		prop["scene_id"] = scene
		d.Edit(ctx, "prop_add", prop)
	}
}

// blockAction plays the action once, for all the shots. Mara waits on the bench, and rises when Tom comes out to her.
func (d *director) blockAction(ctx context.Context, scene string) {
	mara := d.Edit(ctx, "prop_add", args{
		"scene_id": scene, "kind": "figure", "name": "Mara",
		"position": xyz{-0.8, 0, -0.58}, "size": 1.68, "pose": "sitting",
	})
	tom := d.Edit(ctx, "prop_add", args{
		"scene_id": scene, "kind": "figure", "name": "Tom",
		"position": xyz{2.6, 0, -2}, "size": 1.82, "watches": "Mara",
	})
	d.Edit(ctx, "prop_set", args{"prop_id": mara, "watches": "Tom"})
	for _, key := range []args{
		{"prop_id": tom, "time": 0.5},
		{"prop_id": tom, "time": 1.8, "position": xyz{2.3, 0, -0.6}},
		{"prop_id": mara, "time": 2.9},
		{"prop_id": mara, "time": 3.6, "pose": "standing", "position": xyz{-0.8, 0, -0.25}},
		{"prop_id": tom, "time": 3.6, "position": xyz{0.6, 0, 0.1}},
		{"prop_id": mara, "time": 4.5, "position": xyz{-0.7, 0, 0.1}, "facing": "Tom"},
		{"prop_id": tom, "time": 4.5, "facing": "Mara"},
	} {
		d.Edit(ctx, "prop_animate", key)
	}
}

// addShots shoots it wide, then over his shoulder, then close. Each shot starts where the last ends, and all keep to one side of the line.
func (d *director) addShots(ctx context.Context, scene string) (shots []string) {
	shoot := func(name string, end float64, calls ...call) {
		shot := d.Edit(ctx, "shot_create", args{"scene_id": scene, "name": name, "end": end})
		for _, c := range calls {
			c.args["shot_id"] = shot
			d.Edit(ctx, c.tool, c.args)
		}
		shots = append(shots, shot)
	}
	// The master starts beyond the track, to say where we are, and comes in to a framing of the two.
	shoot("Master", 5.5,
		call{"camera_place", args{"position": xyz{-2.5, 1.9, 9}, "target": xyz{0.4, 1.3, -0.5}, "lens": 28}},
		call{"camera_set_keyframe", args{"time": 0, "easing": "ease_in_out"}},
		call{"camera_frame_subject", args{"framing": "wide", "subject": "Mara", "other": "Tom", "lens": 28, "time": 5.5, "keyframe": true}})
	shoot("Mara", 9, call{"camera_frame_subject", args{"framing": "over_the_shoulder", "subject": "Mara", "other": "Tom"}})
	shoot("Tom", 12.5,
		call{"camera_frame_subject", args{"framing": "medium_close_up", "subject": "Tom", "other": "Mara", "angle": 14}},
		call{"camera_apply_move", args{"move": "dolly", "amount": 0.18}})
	return shots
}

type call struct {
	tool string
	args args
}

var captionCues = []args{
	{"start": 2.6, "end": 5.2, "text": "That was the last train."},
	{"start": 5.8, "end": 8.8, "text": "I know. I watched it go."},
	{"start": 9.8, "end": 12.3, "text": "Then I'll carry your case home."},
}
