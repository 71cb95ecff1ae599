package effect

import "caskfilm/media/dsp"

var pitch = Definition{
	Kind:   "pitch",
	Does:   "Raises or lowers the pitch, and keeps the pace.",
	Params: []Param{fixed("semitones", semitones, -12, 0, 12)},
	filter: func(in dsp.Stream, p filtering) dsp.Stream { return dsp.PitchShift(in, p.number("semitones")) },
}
