package effect

import (
	"math"

	"caskfilm/media/dsp"
)

var pan = Definition{
	Kind:   "pan",
	Does:   "Moves the sound from left (-1) to right (1), at equal power.",
	Params: []Param{animated("pan", amount, -1, 0, 1)},
	filter: func(in dsp.Stream, p filtering) dsp.Stream {
		return p.gains(in, "pan", func(place float64) (float64, float64) {
			right, left := math.Sincos((place + 1) * math.Pi / 4)
			return math.Sqrt2 * left, math.Sqrt2 * right
		})
	},
}
