package effect

import "caskfilm/media/dsp"

var gain = Definition{
	Kind:   "gain",
	Does:   "Changes the volume. Use it with keyframes or a time range; for a whole clip, clip_set_gain is simpler.",
	Params: []Param{animated("gain_db", decibels, -96, 0, 40)},
	filter: func(in dsp.Stream, p filtering) dsp.Stream {
		return p.gains(in, "gain_db", func(level float64) (float64, float64) { return dsp.Amplitude(level), dsp.Amplitude(level) })
	},
}
