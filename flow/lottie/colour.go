package lottie

import (
	"fmt"
	"slices"

	"caskfilm/flow/lottie/fit"
	"caskfilm/flow/lottie/paints"
	"caskfilm/flow/lottie/signal"
	"caskfilm/media/display"
	"caskfilm/media/lottie"
)

// colour reads an opaque colour whose numbers go up to some whole.
func (s scope) colour(p lottie.Property, whole float64) fit.Colour {
	curve, colourOf := s.curve(p), func(v lottie.Vector) display.Colour { return paints.ColourOf(v, whole) }
	colour := fit.Colour{Signal: signal.Map(s.play(curve), colourOf)}
	for _, segment := range curve {
		colour.Blends = append(colour.Blends, fit.Blend{From: colourOf(segment.Start), To: colourOf(segment.End)})
	}
	return colour
}

// styleColour reads a fill's or a stroke's, which Bodymovin wrote in bytes before 4.1.9.
func (s scope) styleColour(p lottie.Property) fit.Colour {
	version, whole := make([]int, 3), 1.0
	_, err := fmt.Sscanf(string(s.file.Version), "%d.%d.%d", &version[0], &version[1], &version[2])
	if err == nil && slices.Compare(version, []int{4, 1, 9}) < 0 {
		whole = 255
	}
	return s.filtered(s.colour(p, whole))
}
