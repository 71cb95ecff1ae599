package effect

import "caskfilm/media/dsp"

var compressor = Definition{
	Kind: "compressor",
	Does: "Evens out a voice by turning down peaks over a threshold.",
	Params: []Param{
		fixed("threshold_db", decibels, -60, -20, 0), fixed("ratio", factor, 1, 3, 20),
		fixed("attack", millis, 1, 8, 200), fixed("release", millis, 10, 150, 1000), fixed("makeup_db", decibels, 0, 0, 24),
	},
	filter: func(in dsp.Stream, p filtering) dsp.Stream {
		return dsp.Compressor{
			Threshold: p.number("threshold_db"),
			Ratio:     p.number("ratio"),
			Attack:    p.number("attack"),
			Release:   p.number("release"),
			Makeup:    p.number("makeup_db"),
		}.Filter(in)
	},
}
