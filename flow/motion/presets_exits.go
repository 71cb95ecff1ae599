package motion

import (
	"caskfilm/flow/model"
	"caskfilm/media/anim"
)

var exits = []Preset{
	{Name: "fade_out", Doc: "Fades out.", Duration: 350 * ms, Easing: "ease_in_sine", parts: []part{fadeWhole}},
	{
		Name: "rise_out", Doc: "Fades out as it lifts a little.",
		Duration: 350 * ms, Easing: anim.Accelerate, Direction: model.Up, Distance: 28, parts: []part{fadeLate, moveAlong},
	},
	{
		Name: "slide_out", Doc: "Fades out as it slides away.",
		Duration: 400 * ms, Easing: anim.Accelerate, Direction: model.Right, Distance: 90, parts: []part{fadeLate, moveAlong},
	},
	{
		Name: "fly_out", Doc: "Leaves the frame.",
		Duration: 550 * ms, Easing: anim.EaseIn, Direction: model.Up, parts: []part{{channel: across, size: 1}},
	},
	{
		Name: "drop_out", Doc: "Falls away as it fades.",
		Duration: 400 * ms, Easing: "ease_in_quad", Direction: model.Down, Distance: 70, parts: []part{fadeLate, moveAlong},
	},
	{
		Name: "pop_out", Doc: "Swells for a moment, and shrinks away.", Duration: 350 * ms, Easing: "ease_in_back",
		parts: []part{{channel: opacity, size: -1, within: 0.4, easing: "ease_in_sine"}, {channel: scale, size: -0.5}},
	},
	{
		Name: "scale_out", Doc: "Fades out as it shrinks slightly.",
		Duration: 350 * ms, Easing: anim.Accelerate, parts: []part{fadeLate, {channel: scale, size: -0.07}},
	},
	{
		Name: "zoom_out", Doc: "Rushes past the viewer, out of focus.", Duration: 350 * ms, Easing: anim.Accelerate,
		parts: []part{fadeLate, {channel: scale, size: 0.35}, {channel: blur, size: 12}},
	},
	{
		Name: "blur_out", Doc: "Goes out of focus as it fades.",
		Duration: 450 * ms, Easing: "ease_in_sine", Direction: model.Up, Distance: 10,
		parts: []part{fadeLate, moveAlong, {channel: blur, size: 16}},
	},
	{
		Name: "spin_out", Doc: "Turns and shrinks away.", Duration: 400 * ms, Easing: anim.Accelerate,
		parts: []part{fadeLate, {channel: scale, size: -0.6}, {channel: rotation, size: 90}},
	},
	{
		Name: "wipe_out", Doc: "An edge sweeps across and covers it.",
		Duration: 500 * ms, Easing: "ease_in_out_cubic", Direction: model.Right, parts: []part{{channel: wipe, size: 1}},
	},
	{
		Name: "reveal_out", Doc: "Slips behind a mask at its own edge.",
		Duration: 400 * ms, Easing: anim.Accelerate, Direction: model.Up, parts: []part{{channel: emerge, size: 1}},
	},
	{
		Name: "grow_out", Doc: "Shrinks into one edge.",
		Duration: 450 * ms, Easing: "ease_in_out_cubic", Direction: model.Right, parts: []part{{channel: stretch, size: 1}},
	},
	{Name: "draw_off", Doc: "Undraws its stroke.", Duration: 600 * ms, Easing: anim.EaseInOut, parts: []part{{channel: trim, size: 1}}},
	{Name: "type_off", Doc: "Deletes a text from its end, with a caret.", Types: true, parts: []part{fadeWhole}},
	{Name: CustomOut, Doc: "Goes to the properties in to.", Duration: 400 * ms, Easing: anim.Accelerate},
}
