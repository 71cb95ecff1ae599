package vector

import (
	"math"
	"slices"
)

// MaxSides is the most sides that a polygon has, and the most points of a star.
const MaxSides = 1000

// Polygon has its corners evenly on the ellipse in a rectangle, clockwise from the top, and rounded to a radius.
func Polygon(r Rect, sides int, radius float64) *Path {
	corners := make([]Point, min(max(sides, 3), MaxSides))
	for i := range corners {
		corners[i] = onEllipse(r, 360*float64(i)/float64(len(corners)))
	}
	return roundedPolygon(corners, radius)
}

// Star is a Polygon with a notch between its points. The notches are some fraction as far from the centre as the points.
func Star(r Rect, points int, inner, radius float64) *Path {
	corners := make([]Point, 2*min(max(points, 2), MaxSides))
	for i := range corners {
		corners[i] = onEllipse(r, 360*float64(i)/float64(len(corners)))
		if i%2 == 1 {
			corners[i] = lerp(r.Centre(), corners[i], inner)
		}
	}
	return roundedPolygon(corners, radius)
}

// roundedPolygon rounds each corner to a radius, or as far as half of its sides allow.
func roundedPolygon(corners []Point, radius float64) *Path {
	if radius <= 0 {
		return Polyline(corners, true)
	}
	var b Builder
	n := len(corners)
	for i, corner := range corners {
		before, after := corners[(i+n-1)%n], corners[(i+1)%n]
		in, _ := unit(corner.Sub(before))
		out, _ := unit(after.Sub(corner))
		turn := math.Atan2(cross(in, out), dot(in, out))
		slope := math.Tan(math.Abs(turn) / 2)
		fitted := min(radius, min(distance(before, corner), distance(corner, after))/2/max(slope, 1e-9))
		if start := corner.Sub(in.Times(fitted * slope)); i == 0 {
			b.MoveTo(start)
		} else {
			b.LineTo(start)
		}
		outwards := leftOf(in).Times(math.Copysign(1, turn))
		b.arc(Affine{XX: fitted, YY: fitted}, outwards, turn, corner.Add(out.Times(fitted*slope)))
	}
	b.Close()
	return b.Path()
}

// Polyline joins points with lines.
func Polyline(points []Point, closed bool) *Path {
	if len(points) == 0 {
		return nil
	}
	var b Builder
	b.MoveTo(points[0])
	for _, point := range points[1:] {
		b.LineTo(point)
	}
	if closed {
		b.Close()
	}
	return b.Path()
}

// Smooth passes through points on a centripetal Catmull-Rom spline, which has no loop or cusp between two of them.
func Smooth(points []Point, closed bool) *Path {
	distinct := slices.Compact(slices.Clone(points))
	if n := len(distinct); closed && n > 1 && distinct[0] == distinct[n-1] {
		distinct = distinct[:n-1]
	}
	n := len(distinct)
	if n < 3 {
		return Polyline(points, closed)
	}

	// Each span needs a point on either side. An open curve's ends are continued straight.
	before, after := []Point{distinct[n-1]}, distinct[:2]
	if !closed {
		before, after = []Point{lerp(distinct[1], distinct[0], 2)}, []Point{lerp(distinct[n-2], distinct[n-1], 2)}
	}
	padded := slices.Concat(before, distinct, after)
	var b Builder
	b.MoveTo(distinct[0])
	for p := padded; len(p) >= 4; p = p[1:] {
		b.CubicTo(splineControl(p[0], p[1], p[2]), splineControl(p[3], p[2], p[1]), p[2])
	}
	if closed {
		b.Close()
	}
	return b.Path()
}

// splineControl returns the control point that leaves at for next.
func splineControl(previous, at, next Point) Point {
	in, out := math.Sqrt(distance(previous, at)), math.Sqrt(distance(at, next))
	velocity := at.Sub(previous).Times(out / in).Add(next.Sub(at).Times(in / out)).Times(1 / (in + out))
	return at.Add(velocity.Times(out / 3))
}
