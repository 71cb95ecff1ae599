package vector

import "math"

// Segment is one step of a path. A MoveTo starts where it ends, a Close ends at its subpath's start, and only a CubicTo has controls.
type Segment struct {
	Verb                         Verb
	From, Control1, Control2, To Point
}

// cubic returns any segment as a curve. A line is run at an even speed.
func (s Segment) cubic() cubic {
	if s.Verb == CubicTo {
		return cubic{s.From, s.Control1, s.Control2, s.To}
	}
	return cubic{s.From, lerp(s.From, s.To, 1.0/3), lerp(s.From, s.To, 2.0/3), s.To}
}

// cubic is the control points of a Bézier curve.
type cubic [4]Point

// polynomial is a·t³ + b·t² + c·t: a curve less its first point.
type polynomial struct{ a, b, c Point }

func (c cubic) polynomial() polynomial {
	first, second, third := c[1].Sub(c[0]), c[2].Sub(c[1]), c[3].Sub(c[2])
	bend := second.Sub(first)
	return polynomial{a: third.Sub(second).Sub(bend), b: bend.Times(3), c: first.Times(3)}
}

func (p *polynomial) at(t float64) Point {
	return Point{X: ((p.a.X*t+p.b.X)*t + p.c.X) * t, Y: ((p.a.Y*t+p.b.Y)*t + p.c.Y) * t}
}

func (p *polynomial) velocity(t float64) Point {
	return Point{X: (3*p.a.X*t+2*p.b.X)*t + p.c.X, Y: (3*p.a.Y*t+2*p.b.Y)*t + p.c.Y}
}

// tangent is the direction at t. At a cusp it is the one in which the curve leaves.
func (p *polynomial) tangent(t float64) Point {
	direction, ok := unit(p.velocity(t))
	if !ok {
		direction, ok = unit(p.a.Times(3 * t).Add(p.b))
	}
	if !ok {
		direction, _ = unit(p.a)
	}
	return direction
}

// length measures a short part of the curve by three-point Gauss-Legendre quadrature.
func (p *polynomial) length(from, to float64) float64 {
	middle, half := (from+to)/2, (to-from)/2
	offset := half * math.Sqrt(0.6)
	return half * (5*p.velocity(middle-offset).Length() + 8*p.velocity(middle).Length() + 5*p.velocity(middle+offset).Length()) / 9
}

// startTangent is the direction in which the curve sets out, if it goes anywhere.
// A control that only rounding parts from the first point gives no direction.
func (c cubic) startTangent() (Point, bool) {
	whole := c[3].Sub(c[0])
	for _, control := range c[1:3] {
		if step := control.Sub(c[0]); dot(step, step) > 1e-12*dot(whole, whole) {
			return unit(step)
		}
	}
	return unit(whole)
}

func (c cubic) endTangent() Point {
	backwards, _ := cubic{c[3], c[2], c[1], c[0]}.startTangent()
	return backwards.Times(-1)
}

// part returns the curve between two parameters.
func (c cubic) part(from, to float64) cubic {
	if from == 0 && to == 1 {
		return c
	}
	p, third := c.polynomial(), (to-from)/3
	start, end := c[0].Add(p.at(from)), c[0].Add(p.at(to))
	if to == 1 {
		end = c[3]
	}
	return cubic{start, start.Add(p.velocity(from).Times(third)), end.Sub(p.velocity(to).Times(third)), end}
}

// steps is how many equal steps of t keep chords within a tolerance of the curve, by Wang's formula.
func (c cubic) steps(tolerance float64, limit int) int {
	first, second := c[0].Add(c[2]).Sub(c[1].Times(2)), c[1].Add(c[3]).Sub(c[2].Times(2))
	bend := math.Sqrt(max(dot(first, first), dot(second, second)))
	return int(clamp(math.Ceil(math.Sqrt(0.75*bend/tolerance)), 1, float64(limit)))
}

// extendByExtremes grows a rectangle to hold the points at which the curve turns back in x or y.
func (c cubic) extendByExtremes(box Rect) Rect {
	p := c.polynomial()
	for _, roots := range [2][2]float64{quadraticRoots(3*p.a.X, 2*p.b.X, p.c.X), quadraticRoots(3*p.a.Y, 2*p.b.Y, p.c.Y)} {
		for _, t := range roots {
			if t > 1e-9 && t < 1-1e-9 {
				box = extend(box, c[0].Add(p.at(t)))
			}
		}
	}
	return box
}

// quadraticRoots solves a·t² + b·t + c = 0, also where a is 0. A missing root is NaN or infinite.
func quadraticRoots(a, b, c float64) [2]float64 {
	q := -(b + math.Copysign(math.Sqrt(b*b-4*a*c), b)) / 2
	return [2]float64{q / a, c / q}
}
