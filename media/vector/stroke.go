package vector

import (
	"math"
	"slices"
)

// Stroker turns strokes into polygons. The zero value is ready. It keeps its memory between calls, so each goroutine needs its own.
//
// A stroke is the area that a rib, a line across the path, sweeps out. The stroker places ribs closely enough along each subpath,
// and then joins their tips up the left side and back down the right. Every part winds the same way, so no overlap leaves a hole.
type Stroker struct {
	ribs   []rib
	dashes Builder

	out       *Polygons
	transform Affine
	cap       Cap
	join      Join
	// radius is half the width.
	radius     float64
	miterLimit float64
	// tolerance is in the path's units.
	tolerance float64
	// maxTurn is the angle through which a rib may turn in one step, and minDot its cosine.
	maxTurn, minDot float64
	stepLimit       int
}

// rib is a place on a path and the direction there. Two ribs at one place make a corner.
type rib struct {
	at, direction Point
	// straight is the length of the line that it ends, or 0 on a curve.
	straight float64
	// interior is whether it is within a curve, where a corner is a cusp and always round.
	interior bool
}

// Outline appends polygons that make the stroke when they are filled by the nonzero rule.
// The pen is in the path's units; the polygons and the tolerance are in those after the map.
func (s *Stroker) Outline(out *Polygons, p *Path, pen Stroke, m Affine, tolerance float64) {
	visible := pen.Width > 0 && !p.Empty()
	if !visible {
		return
	}
	verbs, points := p.verbs, p.points
	if len(pen.Dashes) > 0 {
		s.dashes = Builder{verbs: s.dashes.verbs[:0], points: s.dashes.points[:0]}
		if p.Measure().dash(&s.dashes, pen.Dashes, pen.DashOffset) {
			verbs, points = s.dashes.verbs, s.dashes.points
		}
	}
	if len(verbs) == 0 {
		return
	}
	s.prepare(out, pen, m, tolerance, len(verbs))

	var start, at Point
	for i, verb := range verbs {
		switch verb {
		case MoveTo:
			s.ribs = s.ribs[:0]
			start, at, points = points[0], points[0], points[1:]
		case LineTo:
			s.addLine(at, points[0])
			at, points = points[0], points[1:]
		case CubicTo:
			s.addCurve(cubic{at, points[0], points[1], points[2]})
			at, points = points[2], points[3:]
		case Close:
			s.addLine(at, start)
		}
		if i+1 == len(verbs) || verbs[i+1] == MoveTo {
			s.outlineSubpath(start, verb == Close)
		}
	}
}

func (s *Stroker) prepare(out *Polygons, pen Stroke, m Affine, tolerance float64, verbs int) {
	s.out, s.transform = out, m
	s.cap, s.join, s.radius, s.miterLimit = pen.Cap, pen.Join, pen.Width/2, pen.MiterLimit
	if s.miterLimit == 0 {
		s.miterLimit = 4
	}
	// The path's own bend and the turning of the ribs each take half of the tolerance.
	s.tolerance = tolerance / 2 / greatestStretch(m)
	s.stepLimit = stepLimit(verbs)
	s.maxTurn = clamp(math.Sqrt(8*s.tolerance/s.radius), math.Pi/float64(s.stepLimit), math.Pi/4)
	s.minDot = math.Cos(s.maxTurn)
}

// greatestStretch is the most that a map lengthens any line: its larger singular value.
func greatestStretch(m Affine) float64 {
	return (Pt(m.XX+m.YY, m.YX-m.XY).Length() + Pt(m.XX-m.YY, m.YX+m.XY).Length()) / 2
}

func (s *Stroker) addLine(from, to Point) {
	direction, ok := unit(to.Sub(from))
	if !ok || negligible(from, to) {
		return
	}
	length := dot(direction, to.Sub(from))
	s.addFirstRib(rib{at: from, direction: direction, straight: length})
	s.ribs = append(s.ribs, rib{at: to, direction: direction, straight: length})
}

// negligible reports whether only rounding parts two points, as when relative commands come back to their start.
func negligible(a, b Point) bool {
	gap := b.Sub(a)
	return dot(gap, gap) <= 1e-24*dot(a, a)
}

// addFirstRib starts a segment just where the last one ended, though a negligible one may lie between them.
func (s *Stroker) addFirstRib(r rib) {
	if len(s.ribs) > 0 {
		r.at = s.ribs[len(s.ribs)-1].at
	}
	s.ribs = append(s.ribs, r)
}

// sample is a point of a curve, measured from the curve's start.
type sample struct {
	t                 float64
	offset, direction Point
}

func (s *Stroker) addCurve(c cubic) {
	direction, ok := c.startTangent()
	if !ok || negligible(c[0], c[1]) && negligible(c[0], c[2]) && negligible(c[0], c[3]) {
		return
	}
	s.addFirstRib(rib{at: c[0], direction: direction})
	p := c.polynomial()
	steps := c.steps(s.tolerance, s.stepLimit)
	from := sample{direction: direction}
	for i := 1; i <= steps; i++ {
		t := float64(i) / float64(steps)
		to := sample{t: t, offset: p.at(t), direction: p.tangent(t)}
		if i == steps {
			to.direction = c.endTangent()
		}
		s.addSpan(c[0], &p, from, to)
		from = to
	}
	s.ribs[len(s.ribs)-1] = rib{at: c[3], direction: from.direction}
}

// addSpan adds the ribs after one sample up to another, halving the span until it turns little enough.
func (s *Stroker) addSpan(origin Point, p *polynomial, from, to sample) {
	chord := to.offset.Sub(from.offset)
	end := rib{at: origin.Add(to.offset), direction: to.direction, interior: true}
	sharp := dot(from.direction, to.direction) < s.minDot || dot(from.direction, chord) < s.minDot*chord.Length()
	if sharp && to.t-from.t > 1.0/4096 {
		t := (from.t + to.t) / 2
		middle := sample{t: t, offset: p.at(t), direction: p.tangent(t)}
		s.addSpan(origin, p, from, middle)
		s.addSpan(origin, p, middle, to)
		return
	}
	if sharp {
		// No halving straightens a cusp, so it becomes a corner.
		s.ribs = append(s.ribs, rib{at: end.at, direction: from.direction, interior: true})
	}
	s.ribs = append(s.ribs, end)
}

func (s *Stroker) outlineSubpath(start Point, closed bool) {
	if len(s.ribs) == 0 {
		if s.cap != RoundCap && s.cap != SquareCap {
			return
		}
		// A subpath of no length is its two caps, along the x axis.
		s.ribs, closed = append(s.ribs, rib{at: start, direction: Pt(1, 0)}), false
	}
	if closed {
		s.ribs[len(s.ribs)-1].at = s.ribs[0].at
	}
	s.traceLeft(closed, true)
	slices.Reverse(s.ribs)
	for i := range s.ribs {
		s.ribs[i].direction = s.ribs[i].direction.Times(-1)
	}
	s.traceLeft(closed, false)
	if !closed {
		s.out.finish()
	}
}
