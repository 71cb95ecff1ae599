package display

import "caskfilm/media/vector"

// Colour is sRGB's red, green and blue and an opacity, from 0 to 1 and not multiplied.
type Colour struct{ R, G, B, A float32 }

// Paint is a gradient, or else a colour.
type Paint struct {
	Colour   Colour
	Gradient *Gradient
}

// GradientKind is the shape of a gradient's lines of equal colour.
type GradientKind string

// In its own coordinates, a linear gradient runs from x = 0 to x = 1, a radial one from its focus to the unit circle,
// and a conic one clockwise about the origin from the x axis.
const (
	Linear GradientKind = "linear"
	Radial GradientKind = "radial"
	Conic  GradientKind = "conic"
)

// Gradient blends between its stops in sRGB, with colour and opacity apart, as SVG does.
type Gradient struct {
	Kind GradientKind
	// Transform maps its coordinates to the shape's.
	Transform vector.Affine
	Focus     vector.Point
	Stops     []Stop
	Spread    Spread
}

// Stop is a colour at a part of the way.
type Stop struct {
	Offset float64
	Colour Colour
}

// Spread is what a gradient does beyond its ends. The zero value keeps the last colour.
type Spread string

const (
	Repeat  Spread = "repeat"
	Reflect Spread = "reflect"
)
