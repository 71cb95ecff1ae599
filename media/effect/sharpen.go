package effect

import "caskfilm/media/raster"

var sharpen = Definition{
	Kind:          "sharpen",
	Does:          "An unsharp mask on brightness.",
	Params:        []Param{animated("amount", factor, 0, 0.7, 5), fixed("radius", ofShorter, 0.0005, 0.0012, 0.05)},
	keepsCoverage: true,
	paint: func(l *raster.Layer, m painting) {
		const finest = 0.6 // pixels; less would do nothing in a small format
		l.Frame = l.Frame.Sharpened(max(m.pixels(l, "radius"), finest), m.number("amount"))
	},
}
