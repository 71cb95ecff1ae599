package effect

import "caskfilm/media/dsp"

var limiter = Definition{
	Kind:   "limiter",
	Does:   "Holds true peaks under a ceiling. The whole mix has one at -1 dB already.",
	Params: []Param{fixed("ceiling_db", decibels, -40, -3, 0)},
	filter: func(in dsp.Stream, p filtering) dsp.Stream {
		return dsp.Limiter{Ceiling: p.number("ceiling_db")}.Filter(in)
	},
}
