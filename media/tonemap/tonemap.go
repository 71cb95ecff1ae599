// Package tonemap takes colours from one space to another, through any grades: HDR to SDR by a tone map, and back by its inverse.
package tonemap

import (
	"math"

	"caskfilm/media/colourspace"
)

// knee is the part of white below which the tone map leaves brightness alone. Highlights are rolled off above it.
const knee = 0.5

// headroom is how far the peak is above the knee, where white is 1 above it.
const headroom = (colourspace.Peak - knee) / (1 - knee)

// rollOff is the tone mapping from HDR to SDR.
// It bends brightness from slope 1 at the knee to reach white at the peak. All three channels go together, which keeps the hue.
func rollOff(light colourspace.Colour) colourspace.Colour {
	brightest := light.MaxChannel()
	if brightest <= knee {
		return light
	}
	over := (brightest - knee) / (1 - knee)
	return light.Times(min(knee+(1-knee)*over*(1+over/(headroom*headroom))/(1+over), 1) / brightest)
}

// unroll undoes rollOff.
func unroll(light colourspace.Colour) colourspace.Colour {
	brightest := light.MaxChannel()
	if brightest <= knee {
		return light
	}
	rolled := float64(brightest-knee) / (1 - knee)
	over := 2 * rolled / (1 - rolled + math.Sqrt((1-rolled)*(1-rolled)+4*rolled/(headroom*headroom)))
	return light.Times(float32(knee+(1-knee)*over) / brightest)
}
