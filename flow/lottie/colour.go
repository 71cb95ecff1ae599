package lottie

import (
	"fmt"
	"slices"

	"caskfilm/media/display"
	"caskfilm/media/lottie"
)

// colour reads an opaque colour whose numbers go up to some whole.
func (s scope) colour(p lottie.Property, whole float64) signal[display.Colour] {
	return mapped(s.numbers(p), func(v lottie.Vector) display.Colour { return colourOf(v, whole) })
}

func colourOf(v lottie.Vector, whole float64) display.Colour {
	return display.Colour{R: level(v.At(0) / whole), G: level(v.At(1) / whole), B: level(v.At(2) / whole), A: 1}
}

func level(part float64) float32 { return float32(clamp(part, 0, 1)) }

// styleColour reads a fill's or a stroke's, which Bodymovin wrote in bytes before 4.1.9.
func (s scope) styleColour(p lottie.Property) signal[display.Colour] {
	version, whole := make([]int, 3), 1.0
	_, err := fmt.Sscanf(string(s.file.Version), "%d.%d.%d", &version[0], &version[1], &version[2])
	if err == nil && slices.Compare(version, []int{4, 1, 9}) < 0 {
		whole = 255
	}
	return s.filtered(s.colour(p, whole))
}

func faded(colour signal[display.Colour], opacity number) signal[display.Colour] {
	return derive(func(t float64) display.Colour {
		c := colour.at(t)
		c.A *= level(opacity.at(t))
		return c
	}, colour.cues, opacity.cues)
}

// mixRGB blends as Lottie does.
func mixRGB(from, to display.Colour, progress float64) display.Colour {
	mix := func(a, b float32) float32 { return level(lerp(float64(a), float64(b), progress)) }
	return display.Colour{R: mix(from.R, to.R), G: mix(from.G, to.G), B: mix(from.B, to.B), A: mix(from.A, to.A)}
}
