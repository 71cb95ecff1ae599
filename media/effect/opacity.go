package effect

import (
	"maps"
	"slices"

	"caskfilm/media/raster"
)

var opacity = Definition{
	Kind:   "opacity",
	Does:   "Lets the tracks below show through, or mixes with them by a blend mode.",
	Params: []Param{animated("opacity", amount, 0, 1, 1), choice("blend", append([]string{"normal"}, slices.Sorted(maps.Keys(blends))...)...)},
	paint: func(l *raster.Layer, m moment) {
		if l.Opacity *= m.number("opacity"); blends[m.text("blend")] != nil {
			l.Blend = blends[m.text("blend")]
		}
	},
}

var blends = map[string]raster.Blend{
	"add":        func(under, over float32) float32 { return min(under+over, 1) },
	"darken":     func(under, over float32) float32 { return min(under, over) },
	"difference": func(under, over float32) float32 { return max(under-over, over-under) },
	"lighten":    func(under, over float32) float32 { return max(under, over) },
	"multiply":   func(under, over float32) float32 { return under * over },
	"screen":     func(under, over float32) float32 { return under + over - under*over },
	"soft_light": func(under, over float32) float32 { return under * (under + 2*over*(1-under)) },
	"overlay": func(under, over float32) float32 {
		if under < 0.5 {
			return 2 * under * over
		}
		return 1 - 2*(1-under)*(1-over)
	},
}
