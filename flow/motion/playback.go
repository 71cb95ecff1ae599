package motion

import (
	"cmp"
	"math"
	"slices"

	"caskfilm/flow/model"
	"caskfilm/flow/property"
	"caskfilm/media/anim"
	"caskfilm/media/mediatime"
	"caskfilm/media/vector"
)

// playback is a preset with an operation's parameters.
type playback struct {
	model.Operation
	preset *Preset
	parts  []part
	// tint is the fill in From.
	tint property.Paint
	// holds is when it has any effect.
	holds mediatime.Range
}

func newPlayback(o model.Operation, kind property.Kind, theme property.Theme) playback {
	p := playback{Operation: o, preset: PresetOf(o), holds: always}
	p.Direction = cmp.Or(o.Direction, p.preset.Direction)
	p.parts = slices.Clone(p.preset.parts)
	for i, part := range p.parts {
		if part.channel.followsAmount(p.preset.Role) {
			p.parts[i].size *= valueOr(o.Amount, 1)
		}
	}
	if kind == property.ChartKind && p.preset.BuildsCharts() {
		p.parts = []part{{channel: trim, size: 1, easing: cmp.Or(o.Easing, anim.Linear)}} // each mark has an easing of its own
	}
	// A preset that does not travel does so if it is given a distance, or a direction that it has no other use for.
	if !p.preset.uses(along) && !p.preset.uses(across) && (o.Distance != nil || o.Direction != "" && p.preset.Direction == "") {
		p.parts = append(p.parts, part{channel: along, size: 1, wave: swell})
	}
	for _, name := range o.From.Names() {
		p.addFrom(name, o.From[name])
	}
	if o.From.Has("fill") {
		p.tint, _ = property.ParsePaint(o.From["fill"].String(), theme) // it was checked when it was stored
	}
	return p
}

// fromChannels has the properties that From may have.
var fromChannels = map[property.Name]channel{
	"x": offsetX, "y": offsetY, "scale": scale, "scale_x": scaleX, "scale_y": scaleY, "rotation": rotation, "skew": skew,
	"opacity": opacity, "blur": blurPixels, "fill": tint, "letter_spacing": tracking, "value": counter,
}

// addFrom gives the preset one more part, in place of any that it has for the same thing.
func (p *playback) addFrom(name property.Name, value property.Value) {
	added := part{channel: fromChannels[name], size: value.Float(), wave: swell}
	switch added.channel {
	case scale, scaleX, scaleY, opacity:
		added.size--
	case tint:
		added.size = 1
	}
	replaced := added.channel
	if replaced == blurPixels {
		replaced = blur
	}
	if i := slices.IndexFunc(p.parts, func(part part) bool { return part.channel == replaced }); i >= 0 {
		p.parts[i].channel, p.parts[i].size = added.channel, added.size
	} else {
		p.parts = append(p.parts, added)
	}
}

// hides reports whether it is an entrance or an exit that takes the node out of sight, or at least out of place.
func (p *playback) hides(role Role) bool { return p.preset.Role == role && p.Preset != CountUp }

// limitHolds lets a node come and go many times: an exit holds only until the next entrance, which takes over from there.
func limitHolds(inOrder []playback) {
	gone, returned := false, always.Start
	for i := range inOrder {
		switch p := &inOrder[i]; {
		case p.hides(Exit):
			gone = true
		case p.hides(Entrance):
			if gone {
				gone, returned = false, p.At
			}
			p.holds.Start = returned
		}
	}
	nextEntrance := mediatime.Forever
	for i := range slices.Backward(inOrder) {
		switch p := &inOrder[i]; {
		case p.hides(Entrance):
			nextEntrance = p.At
		case p.hides(Exit):
			p.holds.End = nextEntrance
		}
	}
}

// phase is how far it has come, from 0 to 1. An emphasis or a loop starts again at 0 for each cycle, and rests there.
func (p *playback) phase(elapsed mediatime.Ticks) float64 {
	if p.preset.Role == Entrance || p.preset.Role == Exit {
		return partOf(elapsed, p.Duration)
	}
	length, cycles := p.Duration*mediatime.Ticks(max(p.Repeat, 1)), float64(max(p.Repeat, 1))
	if p.preset.Role == Loop {
		period := cmp.Or(p.Period, p.preset.Duration)
		if p.Duration == 0 {
			return (max(elapsed, 0) % period).Over(period)
		}
		cycles = max(math.Round(length.Over(period)), 1) // whole cycles, so that it ends at rest
	}
	_, phase := math.Modf(partOf(elapsed, length) * cycles)
	return phase
}

// weight is how far from rest a part is: 0 at rest, and 1 at its full size.
func (p *playback) weight(part part, phase float64) float64 {
	easing, within := cmp.Or(part.easing, p.Easing, p.preset.Easing, anim.Linear), cmp.Or(part.within, 1)
	switch p.preset.Role {
	case Entrance:
		return 1 - easing.Of(phase/within)
	case Exit:
		return easing.Of(1 - (1-phase)/within)
	}
	return part.wave(easing.Of(phase))
}

// pose adds what the preset does to a body, some time after that body's turn began.
func (p *playback) pose(to *pose, subject body, elapsed mediatime.Ticks) {
	phase := p.phase(elapsed)
	away := p.hides(Entrance) && elapsed < 0 || p.hides(Exit) && phase == 1
	if away && len(p.preset.parts) > 0 {
		to.opacity = 0
		return
	}
	way := headings[p.Direction]
	if p.preset.Role == Entrance {
		way = way.Times(-1)
	}
	for _, part := range p.parts {
		if weight := p.weight(part, phase); weight != 0 {
			p.displace(to, subject, part.channel, part.size*weight, way)
		}
	}
}

var headings = map[model.Direction]vector.Point{
	"": {Y: -1}, model.Up: {Y: -1}, model.Down: {Y: 1}, model.Left: {X: -1}, model.Right: {X: 1},
}

// count takes a counter's value part of the way from its first one.
func (p *playback) count(set *property.Set, t mediatime.Ticks) {
	if p.Kind != model.PresetOperation || !p.holds.Contains(t) {
		return
	}
	for _, part := range p.parts {
		if part.channel == counter {
			set.Value = lerp(set.Value, part.size, p.weight(part, p.phase(t-p.At)))
		}
	}
}
