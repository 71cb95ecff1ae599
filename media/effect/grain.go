package effect

import (
	"caskfilm/media/mediatime"
	"caskfilm/media/raster"
)

var grain = Definition{
	Kind:          "grain",
	Does:          "Film grain, strongest in the middle tones. It makes exports larger.",
	Params:        []Param{animated("amount", amount, 0, 0.2, 1), fixed("size", ofShorter, 0.0005, 0.0014, 0.02)},
	keepsCoverage: true,
	timeVarying:   true,
	paint: func(l *raster.Layer, m painting) {
		const strongest = 0.45 // levels of the picture for each of the noise
		// The seed is the time, so a frame has the same grain in every look and every piece.
		l.Frame = l.Frame.WithGrain(max(m.pixels(l, "size"), 1), m.number("amount")*strongest, uint64(m.time.Round(mediatime.Millisecond)))
	},
}
