package effect

import "caskfilm/media/dsp"

var equaliser = Definition{
	Kind: "eq",
	Does: "A low shelf, a bell and a high shelf. Add another for more bands.",
	Params: []Param{
		fixed("low_db", decibels, -30, 0, 24), fixed("low_hz", hertz, 20, 150, 2000),
		fixed("mid_db", decibels, -30, 0, 24), fixed("mid_hz", hertz, 20, 1000, 20000), fixed("mid_q", factor, 0.1, 1, 30),
		fixed("high_db", decibels, -30, 0, 24), fixed("high_hz", hertz, 500, 6000, 20000),
	},
	filter: func(in dsp.Stream, p filtering) dsp.Stream {
		in = dsp.LowShelf(p.number("low_hz"), p.number("low_db")).Filter(in)
		in = dsp.Peaking(p.number("mid_hz"), p.number("mid_q"), p.number("mid_db")).Filter(in)
		return dsp.HighShelf(p.number("high_hz"), p.number("high_db")).Filter(in)
	},
}
