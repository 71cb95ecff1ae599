package lottie

import (
	"fmt"
	"slices"

	"caskfilm/flow/lottie/paints"
	"caskfilm/flow/lottie/signal"
	"caskfilm/media/display"
	"caskfilm/media/lottie"
)

// colour reads an opaque colour whose numbers go up to some whole.
func (s scope) colour(p lottie.Property, whole float64) signal.Signal[display.Colour] {
	return signal.Map(s.numbers(p), func(v lottie.Vector) display.Colour { return paints.ColourOf(v, whole) })
}

// styleColour reads a fill's or a stroke's, which Bodymovin wrote in bytes before 4.1.9.
func (s scope) styleColour(p lottie.Property) signal.Signal[display.Colour] {
	version, whole := make([]int, 3), 1.0
	_, err := fmt.Sscanf(string(s.file.Version), "%d.%d.%d", &version[0], &version[1], &version[2])
	if err == nil && slices.Compare(version, []int{4, 1, 9}) < 0 {
		whole = 255
	}
	return s.filtered(s.colour(p, whole))
}
