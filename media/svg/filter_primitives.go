package svg

import (
	"slices"

	"caskfilm/media/display"
	"caskfilm/media/svg/filters"
	"caskfilm/media/svg/scene"
	"caskfilm/media/svg/syntax"
	"caskfilm/media/vector"
)

func (f *filtering) composite(a, b filters.Result, attributes map[string]string) (_ filters.Result, ok bool) {
	inside := func(a, b filters.Result) filters.Result {
		return filters.ResultOf(scene.Masked(a.Node(), scene.Mask{Node: b.Node()}))
	}
	outside := func(a, b filters.Result) filters.Result {
		return filters.ResultOf(scene.Masked(a.Node(), scene.Mask{Node: b.Node(), Inverted: true}))
	}
	switch attributes["operator"] {
	case "", "over":
		return slices.Concat(b, a), true
	case "in":
		if len(a) == 1 && a[0].Flood != nil {
			return f.tint(b, *a[0].Flood), true
		}
		return inside(a, b), true
	case "out":
		out := outside(a, b)
		// A shadow is cut out where the source is, as Figma does. Under an opaque source that cannot be seen.
		if cut := b.AsShadow(); cut != nil && cut.Blur == 0 && cut.Offset == (vector.Point{}) && f.source.IsOpaque() {
			out[0].Shadow = a.AsShadow()
		}
		return out, true
	case "atop":
		return slices.Concat(b, inside(a, b)), true
	case "xor":
		return slices.Concat(outside(a, b), outside(b, a)), true
	case "lighter":
		return filters.Blend(a, b, "plus-lighter"), true
	}
	weight := func(name string) float64 { return syntax.NumberOr(attributes[name], 0) }
	switch k2, k3 := weight("k2"), weight("k3"); {
	case weight("k1") != 0 || weight("k4") != 0:
	case k2 == -1 && k3 == 1: // an inner shadow
		return outside(b, a), true
	case k2 == 1 && k3 == -1:
		return outside(a, b), true
	case min(k2, k3) >= 0 && max(k2, k3) <= 1:
		return filters.Blend(filters.ResultOf(scene.Faded(a.Node(), k2)), filters.ResultOf(scene.Faded(b.Node(), k3)), "plus-lighter"), true
	}
	return nil, false
}

// tint keeps the input's opacity, times that of a colour that it takes.
func (f *filtering) tint(in filters.Result, colour display.Colour) filters.Result {
	shadow := in.AsShadow()
	if len(in) == 1 && in[0].Node == f.source {
		shadow = &display.Shadow{Colour: scene.Black}
	}
	if shadow != nil {
		shadow.Colour = filters.WithOpacity(colour, shadow.Colour.A*colour.A)
	}
	n, ok := filters.Recoloured(in.Node(), func(c display.Colour) display.Colour { return filters.WithOpacity(colour, c.A) })
	if !ok {
		n = scene.Masked(scene.FilledRectangle(f.region, filters.WithOpacity(colour, 1)), scene.Mask{Node: in.Node()})
	}
	return filters.Result{{Node: scene.Faded(n, float64(colour.A)), Shadow: shadow}}
}
