package effect

import "caskfilm/media/raster"

var pixelate = Definition{
	Kind:          "pixelate",
	Does:          "Turns the whole picture into squares. To hide something, use redact.",
	Params:        []Param{animated("size", ofShorter, 0, 0.03, 0.5)},
	keepsCoverage: true,
	paint: func(l *raster.Layer, m painting) {
		if side := m.pixels(l, "size"); side >= 1 {
			l.Frame = l.Frame.Pixelated(raster.Even(side))
		}
	},
}
