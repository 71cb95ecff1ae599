package lottie

import (
	"math"
	"slices"

	"caskfilm/flow/lottie/geometry"
	"caskfilm/flow/lottie/signal"
	"caskfilm/media/lottie"
	"caskfilm/media/vector"
)

// bezier animates a path as a list of numbers: whether it is closed, and then six for each vertex.
func (s scope) bezier(p lottie.Animated[lottie.Bezier], closed bool) signal.Signal[geometry.Contour] {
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
	return signal.Map(s.play(curveOf(s, p, flatten), 0), func(numbers lottie.Vector) geometry.Contour {
		c := geometry.Contour{Closed: numbers[0] > 0.5}
		for v := range slices.Chunk(numbers[1:], 6) {
			c.Vertices = append(c.Vertices, geometry.Vertex{
				Point: geometry.PointOf(v),
				In:    geometry.PointOf(v[2:]),
				Out:   geometry.PointOf(v[4:]),
			})
		}
		return c
	})
}

func (s scope) rectangle(shape *lottie.Rectangle) signal.Signal[geometry.Contour] {
	centre, size, radius := s.pair(shape.Centre, 0), s.pair(shape.Size, 0), s.number(shape.Radius, 0)
	return geometry.Rectangle(centre, size, radius, shape.Direction)
}

func (s scope) ellipse(shape *lottie.Ellipse) signal.Signal[geometry.Contour] {
	centre, size := s.pair(shape.Centre, 0), s.pair(shape.Size, 0)
	return geometry.Ellipse(centre, size, shape.Direction)
}

func (s scope) star(shape *lottie.Star) signal.Signal[geometry.Contour] {
	centre, points, rotation := s.pair(shape.Centre, 0), s.number(shape.Points, 5), s.number(shape.Rotation, 0)
	radii := []signal.Number{s.number(shape.OuterRadius, 0)}
	roundness := []signal.Number{s.fraction(shape.OuterRoundness, 0)}
	if shape.Type != lottie.Polygon {
		radii, roundness = append(radii, s.number(shape.InnerRadius, 0)), append(roundness, s.fraction(shape.InnerRoundness, 0))
	}
	cues := slices.Concat(centre.Cues(), points.Cues, rotation.Cues)
	for i := range radii {
		cues = slices.Concat(cues, radii[i].Cues, roundness[i].Cues)
	}
	return signal.Derive(func(t float64) geometry.Contour {
		c, count := geometry.Contour{Closed: true}, math.Floor(points.At(t))
		if count > MaxPoints {
			s.refuse("a star in the layer %.60q has %v points; the limit is %d", s.layer, count, MaxPoints)
		}
		if !s.spend(int(max(count, 0)) * 20) {
			return c
		}
		for i := range int(count) * len(radii) {
			sin, cos := math.Sincos(rotation.At(t)*geometry.RadiansPerDegree + 2*math.Pi*float64(i)/(count*float64(len(radii))))
			radius := radii[i%len(radii)].At(t)
			tangent := vector.Pt(cos, sin).Times(math.Pi * radius / (2 * count) * roundness[i%len(radii)].At(t))
			point := centre.At(t).Add(vector.Pt(sin, -cos).Times(radius))
			c.Vertices = append(c.Vertices, geometry.Vertex{Point: point, In: tangent.Times(-1), Out: tangent})
		}
		return c.Directed(shape.Direction)
	}, cues)
}
