package geometry

import (
	"slices"

	"caskfilm/flow/lottie/signal"
	"caskfilm/media/lottie"
	"caskfilm/media/vector"
)

// Contour is one subpath.
type Contour struct {
	Vertices []Vertex
	Closed   bool
}

// Vertex has its tangents measured from its point.
type Vertex struct{ Point, In, Out vector.Point }

// PathOf draws straight sides as lines only if the contour stays still, since paths that morph must have the same commands.
func PathOf(s signal.Signal[Contour]) signal.Signal[*vector.Path] {
	return signal.Map(s, func(c Contour) *vector.Path {
		var b vector.Builder
		side := func(from, to Vertex) {
			if !s.Varies() && from.Out == (vector.Point{}) && to.In == (vector.Point{}) {
				b.LineTo(to.Point)
			} else {
				b.CubicTo(from.Point.Add(from.Out), to.Point.Add(to.In), to.Point)
			}
		}
		for i, v := range c.Vertices {
			if i == 0 {
				b.MoveTo(v.Point)
			} else {
				side(c.Vertices[i-1], v)
			}
		}
		if c.Closed && len(c.Vertices) > 0 {
			side(c.Vertices[len(c.Vertices)-1], c.Vertices[0])
			b.Close()
		}
		return b.Path()
	})
}

// Directed keeps the first vertex first.
func (c Contour) Directed(direction lottie.Direction) Contour {
	if direction == lottie.Anticlockwise && len(c.Vertices) > 0 {
		slices.Reverse(c.Vertices[1:])
		for i, v := range c.Vertices {
			c.Vertices[i].In, c.Vertices[i].Out = v.Out, v.In
		}
	}
	return c
}
