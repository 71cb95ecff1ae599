package geometry

import (
	"slices"

	"caskfilm/flow/lottie/signal"
	"caskfilm/media/lottie"
	"caskfilm/media/vector"
)

// kappa is the part of a radius that the tangents of a quarter circle have.
const kappa = 0.5519

// Rectangle rounds its corners by a radius.
func Rectangle(centre, size signal.Pair, radius signal.Number, direction lottie.Direction) signal.Signal[Contour] {
	return signal.Derive(func(t float64) Contour {
		middle, half := centre.At(t), size.At(t).Times(0.5)
		round := max(min(radius.At(t), half.MinSide()), 0)
		c := Contour{Closed: true}
		arriving := vector.Pt(1, 0)
		for _, corner := range []vector.Point{{X: 1, Y: -1}, {X: 1, Y: 1}, {X: -1, Y: 1}, {X: -1, Y: -1}} {
			point, leaving := middle.Add(half.Mul(corner)), vector.Pt(-arriving.Y, arriving.X)
			if !signal.Is(radius, 0) {
				c.Vertices = append(c.Vertices, Vertex{Point: point.Sub(arriving.Times(round)), Out: arriving.Times(round * kappa)})
			}
			c.Vertices = append(c.Vertices, Vertex{Point: point.Add(leaving.Times(round)), In: leaving.Times(-round * kappa)})
			arriving = leaving
		}
		if !signal.Is(radius, 0) { // it starts below the corner
			c.Vertices = slices.Concat(c.Vertices[1:], c.Vertices[:1])
		}
		return c.Directed(direction)
	}, centre.Cues(), size.Cues(), radius.Cues)
}

// Ellipse starts at the top.
func Ellipse(centre, size signal.Pair, direction lottie.Direction) signal.Signal[Contour] {
	return signal.Derive(func(t float64) Contour {
		middle, half := centre.At(t), size.At(t).Times(0.5)
		c := Contour{Closed: true}
		for _, way := range []vector.Point{{Y: -1}, {X: 1}, {Y: 1}, {X: -1}} {
			tangent := vector.Pt(-way.Y, way.X).Mul(half).Times(kappa)
			c.Vertices = append(c.Vertices, Vertex{Point: middle.Add(way.Mul(half)), In: tangent.Times(-1), Out: tangent})
		}
		return c.Directed(direction)
	}, centre.Cues(), size.Cues())
}

// RoundCorners makes two vertices of each that has no tangents. It is empty once spend refuses its work.
func RoundCorners(s signal.Signal[Contour], radius signal.Number, spend func(numbers int) bool) signal.Signal[Contour] {
	return signal.Derive(func(t float64) Contour {
		sharp, reach := s.At(t), radius.At(t)
		round, count := Contour{Closed: sharp.Closed}, len(sharp.Vertices)
		if !spend(12 * count) {
			return round
		}
		for i, v := range sharp.Vertices {
			if v.In != (vector.Point{}) || v.Out != (vector.Point{}) || !sharp.Closed && (i == 0 || i == count-1) {
				round.Vertices = append(round.Vertices, v)
				continue
			}
			towards := func(neighbour int) vector.Point {
				way := sharp.Vertices[neighbour%count].Point.Sub(v.Point)
				return way.Times(signal.Clamp(reach/way.Length(), 0, 0.5))
			}
			back, on := towards(i+count-1), towards(i+1)
			round.Vertices = append(round.Vertices,
				Vertex{Point: v.Point.Add(back), Out: back.Times(-kappa)}, Vertex{Point: v.Point.Add(on), In: on.Times(-kappa)})
		}
		return round
	}, s.Cues, radius.Cues)
}
