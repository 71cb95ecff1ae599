// Package paints has Lottie's colours and gradients, as they change over time.
package paints

import (
	"math"
	"slices"

	"caskfilm/flow/lottie/fit"
	"caskfilm/flow/lottie/signal"
	"caskfilm/media/display"
	"caskfilm/media/lottie"
)

// ColourOf returns an opaque colour from numbers that go up to some whole.
func ColourOf(v lottie.Vector, whole float64) display.Colour {
	return display.Colour{R: level(v.At(0) / whole), G: level(v.At(1) / whole), B: level(v.At(2) / whole), A: 1}
}

func level(part float64) float32 { return float32(signal.Clamp(part, 0, 1)) }

// Faded multiplies a colour's opacity.
func Faded(colour fit.Colour, opacity signal.Number) fit.Colour {
	faded := signal.Derive(func(t float64) display.Colour {
		c := colour.At(t)
		c.A *= level(opacity.At(t))
		return c
	}, colour.Cues, opacity.Cues)
	return fit.Colour{Signal: faded, Blends: colour.Blends}
}

// Towards returns a colour that goes some weight of the way from one to another.
func Towards(from, to fit.Colour, weight signal.Number) fit.Colour {
	const maxPairs = 64
	mix := func(t float64) display.Colour { return display.MixSRGB(from.At(t), to.At(t), weight.At(t)) }
	blends := slices.Concat(from.Blends, to.Blends)
	if len(from.Blends)*len(to.Blends) <= maxPairs {
		for _, a := range from.Blends {
			for _, b := range to.Blends {
				blends = append(blends, fit.Blend{From: a.From, To: b.From})
			}
		}
	}
	return fit.Colour{Signal: signal.Derive(mix, from.Cues, to.Cues, weight.Cues), Blends: blends}
}

// GreyOf averages a colour's light, as lottie-web's tint does.
func GreyOf(c display.Colour) float64 {
	const gamma = 2.2
	light := math.Pow(float64(c.R), gamma) + math.Pow(float64(c.G), gamma) + math.Pow(float64(c.B), gamma)
	return math.Pow(light/3, 1/gamma)
}
