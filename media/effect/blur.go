package effect

import "caskfilm/media/raster"

var blur = Definition{
	Kind:          "blur",
	Does:          "A Gaussian blur of the whole picture. To hide something, use redact.",
	Params:        []Param{animated("radius", ofShorter, 0, 0.01, 0.2)},
	keepsCoverage: true,
	paint: func(l *raster.Layer, m painting) {
		sigma := m.pixels(l, "radius")
		if !l.Frame.Opaque() {
			l.Pad(3 * sigma)
		}
		l.Frame = l.Frame.Blurred(sigma)
	},
}
