package effect

import "caskfilm/media/dsp"

var noiseReduction = Definition{
	Kind:   "noise_reduction",
	Does:   "Lowers steady hiss, hum and fans under speech. It takes held notes for noise, so keep it off music.",
	Params: []Param{fixed("reduction_db", decibels, 0, 12, 40)},
	filter: func(in dsp.Stream, p filtering) dsp.Stream { return dsp.Denoise(in, p.number("reduction_db")) },
}
