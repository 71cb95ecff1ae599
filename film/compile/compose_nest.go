package compile

import (
	"caskfilm/export/picture"
	"caskfilm/media/effect"
)

// flattenNest returns the layers that an untreated nest is made of, so that they blend with what is under it as they would outside it.
// Any other layer is only itself.
func flattenNest(l picture.Layer, into picture.Stack) []picture.Layer {
	if _, ok := l.Untouched(); ok && l.Picture.Stack != nil && l.Picture.Stack.Background.A == 0 && l.Picture.Stack.Size == into.Size {
		return l.Picture.Stack.Layers
	}
	return []picture.Layer{l}
}

// blendOf returns the step that gives a stack of one layer that layer's blend, which has nothing to act on inside it.
func blendOf(p picture.Picture) (steps []picture.Step) {
	if p.Stack == nil || p.Stack.Background.A != 0 || len(p.Stack.Layers) != 1 {
		return nil
	}
	for _, step := range p.Stack.Layers[0].Steps {
		for _, m := range step.Modifiers {
			if blend, ok := m.Params["blend"]; ok && m.Blends() {
				steps = []picture.Step{{Modifiers: effect.Stack{{Kind: m.Kind, Params: effect.Values{"blend": blend}}}}}
			}
		}
	}
	return steps
}
