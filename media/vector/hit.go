package vector

import "math"

// Contains reports whether filling the path covers a point.
func (p *Path) Contains(point Point, rule FillRule) bool {
	var polygons Polygons
	p.Flatten(&polygons, Identity, p.hitTolerance())
	return polygons.Contains(point, rule)
}

// Contains reports whether filling the polygons covers a point.
func (p *Polygons) Contains(point Point, rule FillRule) bool {
	if rule == EvenOdd {
		return p.winding(point)%2 != 0
	}
	return p.winding(point) != 0
}

// winding counts the times that the polygons run clockwise round a point.
func (p *Polygons) winding(point Point) int {
	count := 0
	for polygon := range p.All() {
		from := polygon[len(polygon)-1]
		for _, to := range polygon {
			side := cross(to.Sub(from), point.Sub(from))
			if from.Y <= point.Y && point.Y < to.Y && side > 0 {
				count++
			}
			if to.Y <= point.Y && point.Y < from.Y && side < 0 {
				count--
			}
			from = to
		}
	}
	return count
}

// Distance returns how far a point is from the line that a stroke follows: within half its width is a hit.
// It is infinite for an empty path.
func (p *Path) Distance(point Point) float64 {
	nearest, tolerance := math.Inf(1), p.hitTolerance()
	var chords []Point
	for s := range p.Segments() {
		chords = append(chords[:0], s.To)
		if s.Verb == CubicTo {
			c := s.cubic()
			chords = c.appendChords(chords[:0], c.steps(tolerance, stepLimit(len(p.verbs))))
		}
		from := s.From
		for _, to := range chords {
			if d := distanceToLine(point, from, to); d < nearest {
				nearest = d
			}
			from = to
		}
	}
	return nearest
}

func distanceToLine(point, from, to Point) float64 {
	along := to.Sub(from)
	return distance(point, lerp(from, to, clamp(dot(point.Sub(from), along)/dot(along, along), 0, 1)))
}

// hitTolerance follows the path's size, since its units may be anything.
func (p *Path) hitTolerance() float64 { return p.Bounds().Size().MaxSide() * 1e-5 }
