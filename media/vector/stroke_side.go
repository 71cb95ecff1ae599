package vector

import "math"

// traceLeft follows the left tips of the ribs. A closed subpath's side is a polygon of its own, and an open one's ends in a cap.
func (s *Stroker) traceLeft(closed, forwards bool) {
	first, last := &s.ribs[0], &s.ribs[len(s.ribs)-1]
	if !closed {
		s.emit(s.tip(first))
	}
	for i := 1; i < len(s.ribs); i++ {
		a, b := &s.ribs[i-1], &s.ribs[i]
		if a.at == b.at {
			s.traceCorner(a, b, forwards)
		} else {
			s.traceStep(a, b)
		}
	}
	if closed {
		s.traceCorner(last, first, forwards)
		s.out.finish()
	} else {
		s.traceCap(last)
	}
}

func (s *Stroker) tip(r *rib) Point {
	return Point{X: r.at.X + r.direction.Y*s.radius, Y: r.at.Y - r.direction.X*s.radius}
}

func (s *Stroker) emit(p Point) { s.out.add(s.transform.Apply(p)) }

// traceStep goes from one rib's tip to the next's.
func (s *Stroker) traceStep(a, b *rib) {
	// In a bend that is tighter than the pen the ribs cross, and their tips sweep a triangle backwards, which would cancel
	// other parts. Going by the crossing leaves that triangle out, and going round once more adds it the right way about.
	leftTurn, advance := -cross(a.direction, b.direction), dot(b.at.Sub(a.at), b.direction)
	if advance > 0 && advance < leftTurn*s.radius {
		crossing := a.at.Add(leftOf(a.direction).Times(advance / leftTurn))
		s.emit(crossing)
		s.emit(s.tip(b))
		s.emit(s.tip(a))
		s.emit(crossing)
	}
	s.emit(s.tip(b))
}

// traceCorner goes from one rib's tip to that of another at the same place. A full reversal is joined only on the way forwards.
func (s *Stroker) traceCorner(a, b *rib, forwards bool) {
	sin, cos := cross(a.direction, b.direction), dot(a.direction, b.direction)
	switch {
	case cos > 0 && math.Abs(sin)*s.radius < s.tolerance/8:
		// The tips all but meet.
		s.emit(s.tip(b))
	case sin < 0 || sin == 0 && !forwards:
		s.traceInnerCorner(a, b, -sin, cos)
	case s.join == RoundJoin || a.interior || b.interior:
		s.traceArc(a, math.Atan2(math.Abs(sin), cos))
		s.emit(s.tip(b))
	case s.join != BevelJoin && s.miterLimit*s.miterLimit*(1+cos) >= 2:
		s.emit(s.miter(a, b, cos))
		s.emit(s.tip(b))
	default:
		s.emit(s.tip(b))
	}
}

// traceInnerCorner cuts across where two lines are long enough for their edges to meet. Going by the corner itself is always right,
// but covers some of the stroke twice.
func (s *Stroker) traceInnerCorner(a, b *rib, sin, cos float64) {
	overlap := s.radius * max(sin, sin/(1+cos))
	if cos > -0.999 && overlap < min(a.straight, b.straight)/2 {
		s.out.Points[len(s.out.Points)-1] = s.transform.Apply(s.miter(a, b, cos))
		return
	}
	s.emit(a.at)
	s.emit(s.tip(b))
}

// miter returns where the left edges meet at a corner.
func (s *Stroker) miter(a, b *rib, cos float64) Point {
	return a.at.Add(leftOf(a.direction.Add(b.direction)).Times(s.radius / (1 + cos)))
}

// traceCap emits the points between a rib's left tip and its right.
func (s *Stroker) traceCap(r *rib) {
	switch s.cap {
	case RoundCap:
		s.traceArc(r, math.Pi)
	case SquareCap:
		ahead := r.direction.Times(s.radius)
		s.emit(r.at.Add(ahead).Add(leftOf(ahead)))
		s.emit(r.at.Add(ahead).Sub(leftOf(ahead)))
	}
}

// traceArc swings a rib's left tip clockwise through an angle, and emits the points between the ends.
func (s *Stroker) traceArc(r *rib, angle float64) {
	steps := clamp(math.Ceil(angle/s.maxTurn), 1, float64(s.stepLimit))
	turn, arm := polar(angle/steps), leftOf(r.direction).Times(s.radius)
	for range int(steps) - 1 {
		arm = rotate(arm, turn)
		s.emit(r.at.Add(arm))
	}
}
