package vector

import (
	"math"
	"sort"
)

// Measure finds places on a path by their distance along it. The jumps between subpaths have no length.
type Measure struct {
	path     *Path
	contours []contour
	length   float64
}

// contour is a measured subpath.
type contour struct {
	// pieces are its segments that have a length.
	pieces []piece
	origin Point
	closed bool
	// start is its distance along the path.
	start, length float64
}

// piece is a measured segment.
type piece struct {
	curve cubic
	// start is its distance along the contour.
	start, length float64
	// marks are the lengths up to equal steps of t. A line has none.
	marks *[markSteps + 1]float64
}

const markSteps = 16

// Measure returns the path's measure, which is made once. Segments that are not finite are left out of it.
func (p *Path) Measure() *Measure {
	if p == nil {
		return &Measure{}
	}
	return p.measure.get(func() *Measure {
		m := &Measure{path: p}
		for s := range p.Segments() {
			if s.Verb == MoveTo {
				m.contours = append(m.contours, contour{origin: s.To, start: m.length})
				continue
			}
			c := &m.contours[len(m.contours)-1]
			c.add(s)
			m.length = c.start + c.length
		}
		return m
	})
}

// Length is that of all the subpaths together.
func (m *Measure) Length() float64 { return m.length }

// At returns the point at a distance along the path, and the unit tangent there. Beyond an end it returns that end.
func (m *Measure) At(distance float64) (point, tangent Point) {
	if len(m.contours) == 0 {
		return Point{}, Pt(1, 0)
	}
	i := sort.Search(len(m.contours)-1, func(i int) bool { return m.contours[i+1].start > distance })
	return m.contours[i].at(distance - m.contours[i].start)
}

func (c *contour) add(s Segment) {
	c.closed = s.Verb == Close
	next := piece{curve: s.cubic(), start: c.length, length: distance(s.From, s.To)}
	if s.Verb == CubicTo {
		p := next.curve.polynomial()
		next.marks = new([markSteps + 1]float64)
		for i := range markSteps {
			next.marks[i+1] = next.marks[i] + p.length(float64(i)/markSteps, float64(i+1)/markSteps)
		}
		next.length = next.marks[markSteps]
	}
	if next.length > 0 && next.length <= math.MaxFloat64 {
		c.pieces = append(c.pieces, next)
		c.length += next.length
	}
}

// pieceAt returns the index of the piece that holds a distance: the later one, where two meet.
func (c *contour) pieceAt(distance float64) int {
	return sort.Search(len(c.pieces)-1, func(i int) bool { return c.pieces[i+1].start > distance })
}

func (c *contour) at(distance float64) (point, tangent Point) {
	if len(c.pieces) == 0 {
		return c.origin, Pt(1, 0)
	}
	piece := &c.pieces[c.pieceAt(distance)]
	switch t := piece.parameter(distance); t {
	case 0:
		tangent, _ = piece.curve.startTangent()
		return piece.curve[0], tangent
	case 1:
		return piece.curve[3], piece.curve.endTangent()
	default:
		p := piece.curve.polynomial()
		return piece.curve[0].Add(p.at(t)), p.tangent(t)
	}
}

// parameter returns t at a distance along the contour.
func (p *piece) parameter(distance float64) float64 {
	distance -= p.start
	fraction := clamp(distance/p.length, 0, 1)
	if fraction > 1-1e-12 {
		return 1
	}
	if p.marks == nil || fraction == 0 {
		return fraction
	}

	// Guess between two marks, and improve the guess by Newton's method.
	i := sort.SearchFloat64s(p.marks[:], distance) - 1
	low, high := float64(i)/markSteps, float64(i+1)/markSteps
	distance -= p.marks[i]
	t := low + distance/(p.marks[i+1]-p.marks[i])/markSteps
	curve := p.curve.polynomial()
	for range 8 {
		excess := curve.length(low, t) - distance
		if math.Abs(excess) < 1e-8*p.length {
			break
		}
		t = clamp(t-excess/curve.velocity(t).Length(), (low+t)/2, (t+high)/2)
	}
	return t
}

// between returns the piece's curve between two distances along the contour.
func (p *piece) between(from, to float64) cubic {
	return p.curve.part(p.parameter(from), p.parameter(to))
}
