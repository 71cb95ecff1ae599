package effect

import "caskfilm/media/raster"

var opacity = Definition{
	Kind:   Opacity,
	Does:   "Lets the tracks below show through, or mixes with them by a blend mode.",
	Params: []Param{animated("opacity", amount, 0, 1, 1), choice("blend", blendNames()...)},
	paint: func(l *raster.Layer, m painting) {
		l.Opacity *= m.number("opacity")
		if blend := m.text("blend"); blend != normal {
			l.Blend = raster.Blend(blend)
		}
	},
}

// Opacity is the kind that makes a picture see-through.
const Opacity Kind = "opacity"

const normal = "normal"

func blendNames() []string {
	names := []string{normal}
	for _, blend := range raster.Blends {
		names = append(names, string(blend))
	}
	return names
}

// Blends reports whether a modifier sets a blend mode.
func (m Modifier) Blends() bool { return m.Kind == Opacity && m.value("blend").Text != normal }
