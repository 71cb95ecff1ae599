package motion

import (
	"slices"

	"caskfilm/flow/model"
	"caskfilm/media/anim"
	"caskfilm/media/mediatime"
)

// Role is the part that a preset plays.
type Role string

const (
	// An Entrance ends at rest, and holds its first state until it starts. An Exit is the reverse.
	Entrance Role = "entrance"
	Exit     Role = "exit"
	// An Emphasis starts and ends at rest, and so does each cycle of a Loop.
	Emphasis Role = "emphasis"
	Loop     Role = "loop"
)

// Preset is a ready-made animation.
type Preset struct {
	Name string
	Role Role
	Doc  string
	// Duration is one cycle of a loop.
	Duration mediatime.Ticks
	// Easing is that of the parts which have none of their own.
	Easing anim.Easing
	// Direction and Distance are zero where they mean nothing. The distance is in pixels at 1080p, or for text of 80 pixels.
	Direction model.Direction
	Distance  float64
	// Types is set if each piece of a text comes or goes at once.
	Types bool

	parts []part
}

// part is what a preset does to one channel.
type part struct {
	channel channel
	// size is the channel's value away from rest, as a difference from what it has at rest.
	size float64
	// within, if set, is the share of the duration that it takes: the first of an entrance, and the last of an exit.
	within float64
	easing anim.Easing
	// wave is how far from rest an emphasis or a loop is, over its cycle.
	wave wave
}

// The presets that others refer to. The custom ones do only what an operation's From says.
const (
	CustomIn  = "custom_in"
	CustomOut = "custom_out"
	CountUp   = "count_up"
	Press     = "press"
)

// Opacity leads the move: an entrance is solid while it is still slowing, and an exit is already moving when it fades.
var (
	fadeEarly = part{channel: opacity, size: -1, within: 0.55, easing: "ease_out_quad"}
	fadeLate  = part{channel: opacity, size: -1, within: 0.85, easing: "ease_in_sine"}
	fadeWhole = part{channel: opacity, size: -1}
	moveAlong = part{channel: along, size: 1}
)

const easeOutQuart anim.Easing = "ease_out_quart"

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
		Name: "drop_in", Doc: "Drops into place on a spring.", Duration: 900 * ms, Easing: anim.Spring(0.4), Direction: model.Down, Distance: 90,
		parts: []part{{channel: opacity, size: -1, within: 0.2, easing: "ease_out_quad"}, moveAlong},
	},
	{
		Name: "pop_in", Doc: "Springs up to its size, a little past it and back: icons, badges, buttons.",
		Duration: 700 * ms, Easing: anim.Spring(0.42),
		parts: []part{{channel: opacity, size: -1, within: 0.22, easing: "ease_out_quad"}, {channel: scale, size: -0.5}},
	},
	{
		Name: "scale_in", Doc: "Fades in from slightly smaller: windows, cards, pictures.",
		Duration: 700 * ms, Easing: easeOutQuart, parts: []part{fadeEarly, {channel: scale, size: -0.1}},
	},
	{
		Name: "zoom_in", Doc: "Lands from larger and out of focus: a word that hits a beat.",
		Duration: 550 * ms, Easing: anim.Snappy,
		parts: []part{{channel: opacity, size: -1, within: 0.3, easing: "ease_out_quad"}, {channel: scale, size: 0.45}, {channel: blur, size: 12}},
	},
	{
		Name: "blur_in", Doc: "Comes into focus as it fades in and drifts up.",
		Duration: 800 * ms, Easing: anim.EaseOut, Direction: model.Up, Distance: 16,
		parts: []part{fadeEarly, moveAlong, {channel: blur, size: 16, within: 0.8}},
	},
	{
		Name: "spin_in", Doc: "Turns and grows into place.", Duration: 800 * ms, Easing: anim.Spring(0.3),
		parts: []part{{channel: opacity, size: -1, within: 0.25}, {channel: scale, size: -0.6}, {channel: rotation, size: -90}},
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
		Name: "grow_in", Doc: "Stretches out from one edge: bars, rules, underlines.",
		Duration: 800 * ms, Easing: easeOutQuart, Direction: model.Right, parts: []part{{channel: stretch, size: 1}},
	},
	{
		Name: "draw_on", Doc: "Draws its stroke, or an icon's lines. A fill follows.",
		Duration: 1000 * ms, Easing: anim.EaseInOut, parts: []part{{channel: trim, size: 1}},
	},
	{
		Name: CountUp, Doc: "Counts a counter up to its value, from 0 or from {value}.",
		Duration: 1400 * ms, Easing: easeOutQuart, parts: []part{{channel: counter}},
	},
	{Name: "type_on", Doc: "Types a text, with a caret.", Types: true, parts: []part{fadeWhole}},
	{Name: CustomIn, Doc: "Comes from the properties in from.", Duration: 700 * ms, Easing: easeOutQuart},
}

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
		Name: "blur_out", Doc: "Goes out of focus as it fades.", Duration: 450 * ms, Easing: "ease_in_sine", Direction: model.Up, Distance: 10,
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
	{Name: "blink", Doc: "Dims and brightens: a status light.", Duration: 1200 * ms, parts: []part{{channel: opacity, size: -0.8, wave: swell}}},
	{
		Name: "wave", Doc: "Bobs. By letter, a wave runs through a text.",
		Duration: 1200 * ms, Direction: model.Up, Distance: 12, parts: []part{{channel: along, size: 1, wave: swell}},
	},
}

// Presets lists them all, by role. They must not be changed.
var Presets = slices.Concat(cast(Entrance, entrances), cast(Exit, exits), cast(Emphasis, emphases), cast(Loop, loops))

func cast(role Role, presets []Preset) (list []*Preset) {
	for _, preset := range presets {
		preset.Role = role
		list = append(list, &preset)
	}
	return list
}

// PresetNamed returns the one with exactly this name, or nil.
func PresetNamed(name string) *Preset {
	if i := slices.IndexFunc(Presets, func(p *Preset) bool { return p.Name == name }); i >= 0 {
		return Presets[i]
	}
	return nil
}

// PresetOf returns the one that an operation plays, or nil.
func PresetOf(o model.Operation) *Preset {
	if o.Kind == model.PresetOperation || o.Kind == model.TextOperation || o.Kind == model.StaggerOperation {
		return PresetNamed(o.Preset)
	}
	return nil
}

func (p *Preset) uses(c channel) bool {
	return slices.ContainsFunc(p.parts, func(part part) bool { return part.channel == c })
}

// Draws reports whether it works on a stroke.
func (p *Preset) Draws() bool { return p.uses(trim) }

// SuitsText reports whether it can play on the pieces of a text.
func (p *Preset) SuitsText() bool { return !p.uses(trim) && !p.uses(counter) }
