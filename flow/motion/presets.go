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
	Wave      = "wave"
)

// Opacity leads the move: an entrance is solid while it is still slowing, and an exit is already moving when it fades.
var (
	fadeEarly  = part{channel: opacity, size: -1, within: 0.4, easing: "ease_out_quad"}
	fadeAtOnce = part{channel: opacity, size: -1, within: 0.22, easing: "ease_out_quad"}
	fadeLate   = part{channel: opacity, size: -1, within: 0.85, easing: "ease_in_sine"}
	fadeWhole  = part{channel: opacity, size: -1}
	moveAlong  = part{channel: along, size: 1}
)

const easeOutQuart anim.Easing = "ease_out_quart"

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

// Grows reports whether it stretches a node from an edge, or into one.
func (p *Preset) Grows() bool { return p.uses(stretch) }

// BuildsCharts reports whether it plays a chart's progress, in place of what it does to other nodes.
func (p *Preset) BuildsCharts() bool { return p.Draws() || p.Grows() || p.uses(counter) }

// SuitsText reports whether it can play on the pieces of a text.
func (p *Preset) SuitsText() bool { return !p.uses(trim) && !p.uses(counter) }
