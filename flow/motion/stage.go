package motion

import (
	"caskfilm/flow/model"
	"caskfilm/internal/id"
	"caskfilm/media/mediatime"
	"caskfilm/media/vector"
)

// Depth is how many stages deep an evaluator must go. A stage answers by evaluating other nodes with the next stage down,
// and the last of them with nil, which leaves out the operations that need one. So nodes that aim at each other cannot loop.
// Four is enough for a camera that follows a pointer that aims at a node that was dragged to one on a curve.
const Depth = 4

// Stage says where other things are, at any time.
type Stage interface {
	// Locate finds a node whether it shows or not. It does not need the camera.
	Locate(node id.Node, t mediatime.Ticks) Place
	// Grounds are the bounds of what shows and is large enough to be the setting of a shot.
	Grounds(t mediatime.Ticks) []vector.Rect
	// View maps the composition to the screen.
	View(t mediatime.Ticks) vector.Affine
}

// Place is where a node is.
type Place struct {
	// Box, and a path node's Path, are in its own coordinates. A pointer's tip is at their origin.
	Box  vector.Rect
	Path *vector.Path
	// ToWorld maps those to the screen's if the node or an ancestor is Fixed, and otherwise to the composition's.
	ToWorld vector.Affine
	Fixed   bool
	// Pointer is whether it is one.
	Pointer bool
}

var identity = vector.Affine{XX: 1, YY: 1}

// Focus is the point to aim at, in the world's coordinates: the middle, or a pointer's tip.
func (p Place) Focus() vector.Point {
	if p.Pointer {
		return p.ToWorld.Apply(vector.Point{})
	}
	return p.ToWorld.Apply(p.Box.Centre())
}

// Aside is the point that lies some parts of its size from its focus.
func (p Place) Aside(by model.Point) vector.Point {
	if by == (model.Point{}) {
		return p.Focus()
	}
	return p.ToWorld.Apply(p.Box.Centre().Add(p.Box.Size().Mul(pointOf(by))))
}

// crossing maps the world of one node to that of another, where only one of them may be fixed to the screen.
func crossing(stage Stage, fromFixed, toFixed bool, t mediatime.Ticks) vector.Affine {
	switch {
	case fromFixed == toFixed:
		return identity
	case toFixed:
		return stage.View(t)
	}
	return stage.View(t).Inverse()
}

func pointOf(p model.Point) vector.Point { return vector.Pt(p.X, p.Y) }

func lerp(from, to, progress float64) float64 { return from + (to-from)*progress }

func between(from, to vector.Point, progress float64) vector.Point {
	return from.Add(to.Sub(from).Times(progress))
}

// partOf is how much of a length of time has passed, from 0 to 1. One of no length is over as it starts.
func partOf(elapsed, length mediatime.Ticks) float64 {
	switch {
	case elapsed >= length:
		return 1
	case elapsed <= 0:
		return 0
	}
	return elapsed.Over(length)
}

func valueOr[T any](given *T, fallback T) T {
	if given == nil {
		return fallback
	}
	return *given
}
