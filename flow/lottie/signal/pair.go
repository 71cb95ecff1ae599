package signal

import (
	"slices"

	"caskfilm/media/vector"
)

// Pair is a point or a size, whose axes have cues of their own.
type Pair struct{ X, Y Number }

// Both has the same constant on each axis.
func Both(value float64) Pair { return Pair{X: Constant(value), Y: Constant(value)} }

// At returns the point at a frame.
func (p Pair) At(t float64) vector.Point { return vector.Pt(p.X.At(t), p.Y.At(t)) }

// Cues returns those of both axes.
func (p Pair) Cues() []Cue { return slices.Concat(p.X.Cues, p.Y.Cues) }

// Varies reports whether either axis does.
func (p Pair) Varies() bool { return p.X.Varies() || p.Y.Varies() }

// Plus adds axis by axis.
func (p Pair) Plus(q Pair) Pair { return Pair{X: Sum(p.X, q.X), Y: Sum(p.Y, q.Y)} }

// Minus subtracts axis by axis.
func (p Pair) Minus(q Pair) Pair { return Pair{X: Difference(p.X, q.X), Y: Difference(p.Y, q.Y)} }

// Fixed is a point that stays still.
func Fixed(p vector.Point) Pair { return Pair{X: Constant(p.X), Y: Constant(p.Y)} }
