// Package transition is the ways in which one picture gives way to the next. A kind is one file and one line in [Kinds].
package transition

import (
	"cmp"
	"slices"

	"caskfilm/internal/fault"
	"caskfilm/media/anim"
	"caskfilm/media/draw"
	"caskfilm/media/raster"
)

// Kinds lists every kind of transition.
var Kinds = []Definition{dissolve, dip, wipe, slide, push, zoom, iris, blur}

// Kind names a kind of transition.
type Kind string

// Definition is all that there is to know of one.
type Definition struct {
	Kind Kind   `json:"kind"`
	Does string `json:"does"`
	// Takes is the argument that it has besides its duration, if any.
	Takes option `json:"takes,omitempty"`
	// paint is given two frames of one size, and how far the transition has come.
	paint func(from, to *raster.Frame, part float64, style Style) *raster.Frame
}

type option string

const (
	direction option = "direction"
	colour    option = "colour"
)

// Direction is the way that an edge or a picture travels.
type Direction string

// Directions lists them all. The first is the default.
var Directions = []Direction{"left", "right", "up", "down"}

var directionVectors = []raster.Point{{X: -1}, {X: 1}, {Y: -1}, {Y: 1}}

// Style is how a transition looks.
type Style struct {
	Kind      Kind         `json:"kind"`
	Direction Direction    `json:"direction,omitempty" doc:"For wipe, slide and push. Default left."`
	Colour    *draw.Colour `json:"colour,omitempty" doc:"For dip. Default black."`
}

// KindNames lists the kinds' names.
func KindNames() (names []Kind) {
	for _, kind := range Kinds {
		names = append(names, kind.Kind)
	}
	return names
}

// Check refuses a kind that does not exist, and an argument that the kind would ignore.
func (s Style) Check() error {
	switch i := slices.Index(KindNames(), s.Kind); {
	case i < 0:
		return fault.Unknown("kind of transition", s.Kind, slices.Values(KindNames()))
	case s.Direction != "" && Kinds[i].Takes != direction:
		return fault.Invalid("a %s has no direction; wipe, slide and push have", s.Kind)
	case s.Colour != nil && Kinds[i].Takes != colour:
		return fault.Invalid("a %s has no colour; dip has", s.Kind)
	}
	return nil
}

// Paint returns the picture when a part of the transition has passed.
func (s Style) Paint(from, to *raster.Frame, part float64) *raster.Frame {
	return Kinds[slices.Index(KindNames(), s.Kind)].paint(from, to, part, s)
}

func (s Style) vector() raster.Point {
	return directionVectors[slices.Index(Directions, cmp.Or(s.Direction, Directions[0]))]
}

// shiftedLayer returns a frame moved in the style's direction, by fractions of its own length.
// It goes by pairs of pixels, so that two frames meet without a seam.
func (s Style) shiftedLayer(frame *raster.Frame, lengths float64, from float64) raster.Layer {
	layer, whole := raster.FullLayer(frame), s.vector().Mul(raster.PointOf(frame.Size()))
	layer.Move(raster.Translation(raster.PointOf(raster.Rect{Min: whole.Times(lengths)}.Round().Min).Add(whole.Times(from))))
	return layer
}

// edgeSoftness is that of a wipe or an iris, as a fraction of the frame's shorter side.
const edgeSoftness = 0.02

// sweep is an edge that travels until some measure of a pixel has reached its furthest.
type sweep struct{ edge, softness float64 }

func newSweep(frame *raster.Frame, part, furthest float64) sweep {
	soft := edgeSoftness * raster.PointOf(frame.Size()).MinSide()
	return sweep{edge: anim.EaseInOut.Of(part) * (furthest + soft), softness: soft}
}

// revealed says how much of the next picture shows at a measure.
func (s sweep) revealed(measure float64) float64 { return (s.edge - measure) / s.softness }
