package lottie

import (
	"math"
	"slices"

	"caskfilm/media/lottie"
	"caskfilm/media/vector"
)

// kappa is the part of a radius that the tangents of a quarter circle have.
const kappa = 0.5519

// contour is one subpath.
type contour struct {
	vertices []vertex
	closed   bool
}

// vertex has its tangents measured from its point.
type vertex struct{ point, in, out vector.Point }

// pathOf draws straight sides as lines only if the contour stays still, since paths that morph must have the same commands.
func pathOf(s signal[contour]) signal[*vector.Path] {
	return mapped(s, func(c contour) *vector.Path {
		var b vector.Builder
		side := func(from, to vertex) {
			if !s.varies() && from.out == (vector.Point{}) && to.in == (vector.Point{}) {
				b.LineTo(to.point)
			} else {
				b.CubicTo(from.point.Add(from.out), to.point.Add(to.in), to.point)
			}
		}
		for i, v := range c.vertices {
			if i == 0 {
				b.MoveTo(v.point)
			} else {
				side(c.vertices[i-1], v)
			}
		}
		if c.closed && len(c.vertices) > 0 {
			side(c.vertices[len(c.vertices)-1], c.vertices[0])
			b.Close()
		}
		return b.Path()
	})
}

// bezier animates a path as a list of numbers: whether it is closed, and then six for each vertex.
func (s scope) bezier(p lottie.Animated[lottie.Bezier], closed bool) signal[contour] {
	flatten := func(b *lottie.Bezier) lottie.Vector {
		numbers := make(lottie.Vector, 1+6*len(b.Vertices))
		if closed || bool(b.Closed) {
			numbers[0] = 1
		}
		for j, list := range [][][2]float64{b.Vertices, b.In, b.Out} {
			for i := range min(len(list), len(b.Vertices)) {
				copy(numbers[1+6*i+2*j:], list[i][:])
			}
		}
		return numbers
	}
	return mapped(s.play(curveOf(s, p, flatten), 0), func(numbers lottie.Vector) contour {
		c := contour{closed: numbers[0] > 0.5}
		for v := range slices.Chunk(numbers[1:], 6) {
			c.vertices = append(c.vertices, vertex{point: pointOf(v), in: pointOf(v[2:]), out: pointOf(v[4:])})
		}
		return c
	})
}

// directed keeps the first vertex first.
func (c contour) directed(direction lottie.Direction) contour {
	if direction == lottie.Anticlockwise && len(c.vertices) > 0 {
		slices.Reverse(c.vertices[1:])
		for i, v := range c.vertices {
			c.vertices[i].in, c.vertices[i].out = v.out, v.in
		}
	}
	return c
}

func (s scope) rectangle(shape *lottie.Rectangle) signal[contour] {
	centre, size, radius := s.pair(shape.Centre, 0), s.pair(shape.Size, 0), s.number(shape.Radius, 0)
	return derive(func(t float64) contour {
		middle, half := centre.at(t), size.at(t).Times(0.5)
		round := max(min(radius.at(t), half.MinSide()), 0)
		c := contour{closed: true}
		arriving := vector.Pt(1, 0)
		for _, corner := range []vector.Point{{X: 1, Y: -1}, {X: 1, Y: 1}, {X: -1, Y: 1}, {X: -1, Y: -1}} {
			point, leaving := middle.Add(half.Mul(corner)), vector.Pt(-arriving.Y, arriving.X)
			if !is(radius, 0) {
				c.vertices = append(c.vertices, vertex{point: point.Sub(arriving.Times(round)), out: arriving.Times(round * kappa)})
			}
			c.vertices = append(c.vertices, vertex{point: point.Add(leaving.Times(round)), in: leaving.Times(-round * kappa)})
			arriving = leaving
		}
		if !is(radius, 0) { // it starts below the corner
			c.vertices = slices.Concat(c.vertices[1:], c.vertices[:1])
		}
		return c.directed(shape.Direction)
	}, centre.cues(), size.cues(), radius.cues)
}

func (s scope) ellipse(shape *lottie.Ellipse) signal[contour] {
	centre, size := s.pair(shape.Centre, 0), s.pair(shape.Size, 0)
	return derive(func(t float64) contour {
		middle, half := centre.at(t), size.at(t).Times(0.5)
		c := contour{closed: true}
		for _, way := range []vector.Point{{Y: -1}, {X: 1}, {Y: 1}, {X: -1}} {
			tangent := vector.Pt(-way.Y, way.X).Mul(half).Times(kappa)
			c.vertices = append(c.vertices, vertex{point: middle.Add(way.Mul(half)), in: tangent.Times(-1), out: tangent})
		}
		return c.directed(shape.Direction)
	}, centre.cues(), size.cues())
}

func (s scope) star(shape *lottie.Star) signal[contour] {
	centre, points, rotation := s.pair(shape.Centre, 0), s.number(shape.Points, 5), s.number(shape.Rotation, 0)
	radii := []number{s.number(shape.OuterRadius, 0)}
	roundness := []number{s.fraction(shape.OuterRoundness, 0)}
	if shape.Type != lottie.Polygon {
		radii, roundness = append(radii, s.number(shape.InnerRadius, 0)), append(roundness, s.fraction(shape.InnerRoundness, 0))
	}
	cues := slices.Concat(centre.cues(), points.cues, rotation.cues)
	for i := range radii {
		cues = slices.Concat(cues, radii[i].cues, roundness[i].cues)
	}
	return derive(func(t float64) contour {
		c, count := contour{closed: true}, math.Floor(points.at(t))
		if count > MaxPoints {
			s.refuse("a star in the layer %.60q has %v points; the limit is %d", s.layer, count, MaxPoints)
		}
		if !s.spend(int(max(count, 0)) * 20) {
			return c
		}
		for i := range int(count) * len(radii) {
			sin, cos := math.Sincos(rotation.at(t)*radiansPerDegree + 2*math.Pi*float64(i)/(count*float64(len(radii))))
			radius := radii[i%len(radii)].at(t)
			tangent := vector.Pt(cos, sin).Times(math.Pi * radius / (2 * count) * roundness[i%len(radii)].at(t))
			point := centre.at(t).Add(vector.Pt(sin, -cos).Times(radius))
			c.vertices = append(c.vertices, vertex{point: point, in: tangent.Times(-1), out: tangent})
		}
		return c.directed(shape.Direction)
	}, cues)
}

// roundCorners makes two vertices of each that has no tangents.
func (c *converter) roundCorners(s signal[contour], radius number) signal[contour] {
	return derive(func(t float64) contour {
		sharp, reach := s.at(t), radius.at(t)
		round, count := contour{closed: sharp.closed}, len(sharp.vertices)
		if !c.spend(12 * count) {
			return round
		}
		for i, v := range sharp.vertices {
			if v.in != (vector.Point{}) || v.out != (vector.Point{}) || !sharp.closed && (i == 0 || i == count-1) {
				round.vertices = append(round.vertices, v)
				continue
			}
			towards := func(neighbour int) vector.Point {
				way := sharp.vertices[neighbour%count].point.Sub(v.point)
				return way.Times(clamp(reach/way.Length(), 0, 0.5))
			}
			back, on := towards(i+count-1), towards(i+1)
			round.vertices = append(round.vertices,
				vertex{point: v.point.Add(back), out: back.Times(-kappa)}, vertex{point: v.point.Add(on), in: on.Times(-kappa)})
		}
		return round
	}, s.cues, radius.cues)
}
