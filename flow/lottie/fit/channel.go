package fit

import (
	"math"
	"strconv"

	"caskfilm/flow/lottie/geometry"
	"caskfilm/flow/lottie/signal"
	"caskfilm/flow/property"
	"caskfilm/media/display"
)

// Channel is one property of a node.
type Channel struct {
	Name property.Name
	signal.Signal[Sample]
	// Tolerance is how far its numbers may be off.
	Tolerance float64
	Write     func(Sample) property.Value
	// Blends is set for a paint.
	Blends Blends
}

// NumberChannel keeps a number in its property's range, as Flow does when an easing overshoots.
func NumberChannel(name property.Name, n signal.Number, tolerance float64) Channel {
	p := property.PathKind.Property(name)
	write := func(s Sample) property.Value {
		low, high := p.Range.Bounds()
		return property.Number(rounded(signal.Clamp(s.Numbers[0], max(low, -1e7), min(high, 1e7)), tolerance))
	}
	samples := signal.Map(n, func(value float64) Sample { return Sample{Numbers: []float64{geometry.Bounded(value)}} })
	return Channel{Name: name, Signal: samples, Tolerance: tolerance, Write: write}
}

// rounded keeps the decimals that a tolerance needs, and one more.
func rounded(value, tolerance float64) float64 {
	scale := math.Pow(10, math.Ceil(-math.Log10(tolerance))+1)
	return math.Round(value*scale)/scale + 0
}

// Decimal writes a number with the decimals that a tolerance needs.
func Decimal(value, tolerance float64) string {
	return strconv.FormatFloat(rounded(geometry.Bounded(value), tolerance), 'f', -1, 64)
}

// Colour is one at any frame, and the blends that it goes through.
type Colour struct {
	signal.Signal[display.Colour]
	Blends Blends
}

// FixedColour is the same at every frame.
func FixedColour(c display.Colour) Colour {
	return Colour{Signal: signal.Constant(c), Blends: Blends{{From: c, To: c}}}
}

// ColourChannel returns the channel of a colour property.
func ColourChannel(name property.Name, colour Colour) Channel {
	return Channel{
		Name:   name,
		Blends: colour.Blends,
		Signal: signal.Map(colour.Signal, func(c display.Colour) Sample { return Sample{Colours: []display.Colour{c}} }),
		Write:  func(s Sample) property.Value { return property.Text(property.FormatColour(s.Colours[0])) },
	}
}
