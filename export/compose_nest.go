package export

import (
	"caskfilm/media/effect"
)

// unfolded returns the layers that an untreated nest is made of, so that they blend with what is under it as they would outside it.
// Any other layer is only itself.
func (l Layer) unfolded(into Stack) []Layer {
	if _, ok := l.untouched(); ok && l.Picture.Stack != nil && l.Picture.Stack.Ground.A == 0 && l.Picture.Stack.Size == into.Size {
		return l.Picture.Stack.Layers
	}
	return []Layer{l}
}

// blending returns the step that gives a treated nest of one layer that layer's blend, which has nothing to act on inside it.
func (p Picture) blending() (steps []Step) {
	if p.Stack == nil || p.Stack.Ground.A != 0 || len(p.Stack.Layers) != 1 {
		return nil
	}
	for _, step := range p.Stack.Layers[0].Steps {
		for _, m := range step.Modifiers {
			if blend, ok := m.Params["blend"]; ok {
				steps = []Step{{Modifiers: effect.Stack{{Kind: m.Kind, Params: effect.Values{"blend": blend}}}}}
			}
		}
	}
	return steps
}
