package motion

import (
	"slices"

	"caskfilm/flow/model"
	"caskfilm/media/mediatime"
)

// An entrance begins with nothing to see, so one that follows a hard cut would blink. It is joined when it is already under way.
//
//	as stored   [ old ]··░▒▓ new ]
//	as played   [ old ]▒▓███ new ]

// OnCut returns what a node inherits if it takes the place of another at a time, with no exit between them.
func (i Inherited) OnCut(at mediatime.Ticks) Inherited {
	i.cut = at
	return i
}

// joinAtCut moves an entrance that starts in the first frame of a cut earlier, so that it is half in sight there.
func (p *playback) joinAtCut(cut, frame mediatime.Ticks) {
	if cut == 0 || !p.hides(Entrance) || (p.At-cut).Abs() >= frame {
		return
	}
	const steps, enough = 100, 0.5
	for step := range mediatime.Ticks(steps) {
		if p.inSight(float64(step)/steps) >= enough {
			p.At = min(p.At, cut-p.Duration*step/steps)
			return
		}
	}
}

// inSight is about how much an entrance shows of its node at a phase, from 0 to 1.
func (p *playback) inSight(phase float64) float64 {
	// A line or a chart is in sight long before it is half drawn.
	const drawnIsSeen = 4
	share := 1.0
	for _, part := range p.parts {
		left := min(max(1-p.weight(part, phase), 0), 1)
		switch part.channel {
		case opacity:
			share *= lerp(1+part.size, 1, left)
		case wipe, emerge, stretch, across:
			share *= left
		case trim:
			share *= min(drawnIsSeen*left, 1)
		}
	}
	return share
}

// Leaves reports whether a node has an exit or keys on its opacity, and so is not cut off at its end.
func Leaves(node *model.Node) bool {
	return node.Tracks["opacity"] != nil || slices.ContainsFunc(node.Operations, func(o model.Operation) bool {
		preset := PresetOf(o)
		return preset != nil && preset.Role == Exit
	})
}

// Enters reports whether the node has an entrance or keys on its opacity.
func (a *Animation) Enters() bool {
	return a.node.Tracks["opacity"] != nil || slices.ContainsFunc(a.presets, func(p playback) bool { return p.hides(Entrance) })
}
