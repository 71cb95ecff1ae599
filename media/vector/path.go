// Package vector is the geometry of paths: reading, measuring, trimming, dashing, stroking and morphing them. It touches no pixel.
package vector

import "caskfilm/media/raster"

type (
	// Point is a place or a size.
	Point = raster.Point
	// Rect is an upright rectangle.
	Rect = raster.Rect
	// Affine moves, scales, turns and skews.
	Affine = raster.Affine
)

// Identity is the map that changes nothing.
var Identity = Affine{XX: 1, YY: 1}

// Verb is one step of a path.
type Verb uint8

// MoveTo and LineTo take one point, CubicTo three, and Close none.
const (
	MoveTo Verb = iota
	LineTo
	CubicTo
	Close
)

// Path is lines and cubic curves. It never changes once it is built, so it is shared by pointer. A nil path is empty.
type Path struct {
	verbs  []Verb
	points []Point
}

// FillRule says which points are inside a path that crosses itself. The zero value is nonzero.
type FillRule string

const (
	NonZero FillRule = "nonzero"
	EvenOdd FillRule = "evenodd"
)

// Cap is how an open stroke ends. The zero value is butt.
type Cap string

const (
	ButtCap   Cap = "butt"
	RoundCap  Cap = "round"
	SquareCap Cap = "square"
)

// Join is how a stroke turns a corner. The zero value is miter.
type Join string

const (
	MiterJoin Join = "miter"
	RoundJoin Join = "round"
	BevelJoin Join = "bevel"
)

// Stroke is a pen, as in SVG.
type Stroke struct {
	Width float64
	Cap   Cap
	Join  Join
	// MiterLimit is 4 if it is 0.
	MiterLimit float64
	Dashes     []float64
	DashOffset float64
}
