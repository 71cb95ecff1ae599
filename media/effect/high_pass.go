package effect

import "caskfilm/media/dsp"

var highPass = Definition{
	Kind:   "high_pass",
	Does:   "Takes out rumble and wind, by 24 dB an octave under a frequency.",
	Params: []Param{fixed("frequency", hertz, 20, 80, 5000)},
	filter: func(in dsp.Stream, p filtering) dsp.Stream {
		for _, q := range []float64{0.5412, 1.3066} { // the two halves of a fourth-order Butterworth filter
			in = dsp.HighPass(p.number("frequency"), q).Filter(in)
		}
		return in
	},
}
