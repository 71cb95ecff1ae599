package motion

import (
	"caskfilm/flow/model"
	"caskfilm/media/anim"
)

var entrances = []Preset{
	{Name: "fade_in", Doc: "Fades in.", Duration: 500 * ms, Easing: "ease_out_sine", parts: []part{fadeWhole}},
	{
		Name: "rise_in", Doc: "Fades in as it rises a little. It suits almost anything.",
		Duration: 700 * ms, Easing: easeOutQuart, Direction: model.Up, Distance: 40, parts: []part{fadeEarly, moveAlong},
	},
	{
		Name: "slide_in", Doc: "Fades in as it slides into place.",
		Duration: 700 * ms, Easing: easeOutQuart, Direction: model.Right, Distance: 120, parts: []part{fadeEarly, moveAlong},
	},
	{
		Name: "fly_in", Doc: "Comes in from outside the frame.",
		Duration: 900 * ms, Easing: anim.Snappy, Direction: model.Up, parts: []part{{channel: across, size: 1}},
	},
	{
		Name: "drop_in", Doc: "Drops into place on a spring.",
		Duration: 900 * ms, Easing: anim.Spring(0.4), Direction: model.Down, Distance: 90,
		parts: []part{fadeAtOnce, moveAlong},
	},
	{
		Name: "pop_in", Doc: "Springs up to its size, a little past it and back: icons, badges, buttons.",
		Duration: 700 * ms, Easing: anim.Spring(0.42),
		parts: []part{fadeAtOnce, {channel: scale, size: -0.5}},
	},
	{
		Name: "scale_in", Doc: "Fades in from slightly smaller: windows, cards, pictures.",
		Duration: 700 * ms, Easing: easeOutQuart, parts: []part{fadeEarly, {channel: scale, size: -0.1}},
	},
	{
		Name: "zoom_in", Doc: "Lands from larger and out of focus: a word that hits a beat.",
		Duration: 550 * ms, Easing: anim.Snappy,
		parts: []part{fadeAtOnce, {channel: scale, size: 0.45}, {channel: blur, size: 12}},
	},
	{
		Name: "blur_in", Doc: "Comes into focus as it fades in and drifts up.",
		Duration: 800 * ms, Easing: anim.EaseOut, Direction: model.Up, Distance: 16,
		parts: []part{fadeEarly, moveAlong, {channel: blur, size: 16, within: 0.8}},
	},
	{
		Name: "spin_in", Doc: "Turns and grows into place.", Duration: 800 * ms, Easing: anim.Spring(0.3),
		parts: []part{fadeAtOnce, {channel: scale, size: -0.6}, {channel: rotation, size: -90}},
	},
	{
		Name: "wipe_in", Doc: "An edge sweeps across and uncovers it.",
		Duration: 700 * ms, Easing: anim.Smooth, Direction: model.Right, parts: []part{{channel: wipe, size: 1}},
	},
	{
		Name: "reveal_in", Doc: "Rises from behind a mask at its own edge: headlines.",
		Duration: 800 * ms, Easing: easeOutQuart, Direction: model.Up, parts: []part{{channel: emerge, size: 1}},
	},
	{
		Name: "grow_in", Doc: "Stretches out from one edge: bars, rules, underlines. Tall ones grow up.",
		Duration: 800 * ms, Easing: easeOutQuart, Direction: model.Right, parts: []part{{channel: stretch, size: 1}},
	},
	{
		Name: "draw_on", Doc: "Draws its stroke, or an icon's lines. A fill follows. It builds a chart.",
		Duration: 1000 * ms, Easing: anim.EaseInOut, parts: []part{{channel: trim, size: 1}},
	},
	{
		Name: CountUp, Doc: "Counts a counter up to its value, from 0 or from {value}.",
		Duration: 1400 * ms, Easing: easeOutQuart, parts: []part{{channel: counter}},
	},
	{Name: "type_on", Doc: "Types a text, with a caret.", Types: true, parts: []part{fadeWhole}},
	{Name: CustomIn, Doc: "Comes from the properties in from.", Duration: 700 * ms, Easing: easeOutQuart},
}
