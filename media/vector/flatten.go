package vector

import "iter"

// Polygons is outlines of straight edges, each closed from its last point to its first. All their points are finite.
// Reset keeps the memory, so a buffer that is used again does not allocate.
type Polygons struct {
	Points []Point
	// Ends has, for each polygon, the index after its last point.
	Ends []int
}

// Reset empties the buffer.
func (p *Polygons) Reset() { p.Points, p.Ends = p.Points[:0], p.Ends[:0] }

// All yields the points of each polygon.
func (p *Polygons) All() iter.Seq[[]Point] {
	return func(yield func([]Point) bool) {
		start := 0
		for _, end := range p.Ends {
			if !yield(p.Points[start:end]) {
				return
			}
			start = end
		}
	}
}

func (p *Polygons) add(point Point) { p.Points = append(p.Points, point) }

// pending returns the points that are in no polygon yet.
func (p *Polygons) pending() []Point {
	if len(p.Ends) == 0 {
		return p.Points
	}
	return p.Points[p.Ends[len(p.Ends)-1]:]
}

// finish makes a polygon of the pending points, or drops them if they cannot be drawn.
func (p *Polygons) finish() {
	points := p.pending()
	drawable := len(points) > 2
	for _, point := range points {
		drawable = drawable && finite(point)
	}
	if drawable {
		p.Ends = append(p.Ends, len(p.Points))
	} else {
		p.Points = p.Points[:len(p.Points)-len(points)]
	}
}

// stepLimit is the most chords for one curve of a path. It bounds memory whatever the coordinates,
// and holds a tolerance of 0.1 on circles with a radius of 250,000.
func stepLimit(verbs int) int { return min(max((1<<20)/verbs, 4), 1024) }

// Flatten appends the path's subpaths under a map, as polygons within a tolerance of them. It leaves out any that is not finite.
func (p *Path) Flatten(out *Polygons, m Affine, tolerance float64) {
	if p.Empty() {
		return
	}
	limit := stepLimit(len(p.verbs))
	points := p.points
	for _, verb := range p.verbs {
		switch verb {
		case MoveTo:
			out.finish()
			fallthrough
		case LineTo:
			out.add(m.Apply(points[0]))
			points = points[1:]
		case CubicTo:
			c := cubic{out.Points[len(out.Points)-1], m.Apply(points[0]), m.Apply(points[1]), m.Apply(points[2])}
			out.Points = c.appendChords(out.Points, c.steps(tolerance, limit))
			points = points[3:]
		}
	}
	out.finish()
}

// appendChords appends the end of each of some equal steps.
func (c cubic) appendChords(points []Point, steps int) []Point {
	p, step := c.polynomial(), 1/float64(steps)
	for i := 1; i < steps; i++ {
		points = append(points, c[0].Add(p.at(float64(i)*step)))
	}
	return append(points, c[3])
}
