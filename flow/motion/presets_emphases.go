package motion

import "caskfilm/flow/model"

var emphases = []Preset{
	{Name: "pulse", Doc: "Swells and settles.", Duration: 500 * ms, parts: []part{{channel: scale, size: 0.08, wave: beat}}},
	{Name: Press, Doc: "Dips, as a button does.", Duration: 320 * ms, parts: []part{{channel: scale, size: -0.05, wave: beat}}},
	{
		Name: "shake", Doc: "Shakes its head: an error.",
		Duration: 500 * ms, Direction: model.Right, Distance: 16, parts: []part{{channel: along, size: 1, wave: ring(3)}},
	},
	{Name: "wiggle", Doc: "Rocks, like a bell.", Duration: 700 * ms, parts: []part{{channel: rotation, size: 9, wave: ring(3)}}},
	{
		Name: "bounce", Doc: "Hops, and lands with a small rebound.",
		Duration: 650 * ms, Direction: model.Up, Distance: 32, parts: []part{{channel: along, size: 1, wave: hop}},
	},
	{
		Name: "nudge", Doc: "Leans one way and returns: an arrow that points.",
		Duration: 500 * ms, Direction: model.Right, Distance: 16, parts: []part{{channel: along, size: 1, wave: beat}},
	},
	{Name: "flash", Doc: "Dims and returns.", Duration: 400 * ms, parts: []part{{channel: opacity, size: -0.7, wave: swell}}},
	{
		Name: "jelly", Doc: "Squashes and stretches.", Duration: 700 * ms,
		parts: []part{{channel: scaleX, size: 0.14, wave: ring(2)}, {channel: scaleY, size: -0.14, wave: ring(2)}},
	},
}

var loops = []Preset{
	{
		Name: "float", Doc: "Drifts up and down.",
		Duration: 4000 * ms, Direction: model.Up, Distance: 16, parts: []part{{channel: along, size: 1, wave: swell}},
	},
	{Name: "breathe", Doc: "Slowly swells and shrinks.", Duration: 3000 * ms, parts: []part{{channel: scale, size: 0.04, wave: swell}}},
	{Name: "sway", Doc: "Slowly rocks.", Duration: 4000 * ms, parts: []part{{channel: rotation, size: 3, wave: sine}}},
	{
		Name: "spin", Doc: "Turns steadily; to the left, anticlockwise.",
		Duration: 2000 * ms, Direction: model.Right, parts: []part{{channel: turn, size: 360, wave: ramp}},
	},
	{
		Name: "blink", Doc: "Dims and brightens: a status light.",
		Duration: 1200 * ms, parts: []part{{channel: opacity, size: -0.8, wave: swell}},
	},
	{
		Name: Wave, Doc: "Bobs. Through the letters of a text, it runs as a wave.",
		Duration: 1200 * ms, Direction: model.Up, Distance: 12, parts: []part{{channel: along, size: 1, wave: swell}},
	},
}
