package vector

import "math"

// Builder makes a path. The zero value is ready, with its pen at the origin.
type Builder struct {
	verbs     []Verb
	points    []Point
	start, at Point
	// open is whether the subpath's MoveTo is written. That waits for a segment, so that stray moves leave nothing.
	open bool
}

// Current returns where the pen is.
func (b *Builder) Current() Point { return b.at }

// MoveTo starts a subpath.
func (b *Builder) MoveTo(to Point) { b.start, b.at, b.open = to, to, false }

// LineTo draws a line.
func (b *Builder) LineTo(to Point) {
	b.add(LineTo, to)
	b.at = to
}

// QuadTo draws a quadratic curve, as the cubic that equals it.
func (b *Builder) QuadTo(control, to Point) {
	b.CubicTo(lerp(b.at, control, 2.0/3), lerp(to, control, 2.0/3), to)
}

// CubicTo draws a cubic curve.
func (b *Builder) CubicTo(control1, control2, to Point) {
	b.add(CubicTo, control1, control2, to)
	b.at = to
}

// Close draws a line back to the subpath's start and joins the two ends.
func (b *Builder) Close() {
	b.add(Close)
	b.MoveTo(b.start)
}

// ArcTo draws part of an ellipse that is turned by some degrees, as SVG's A command does. Radii that are too small are scaled up.
func (b *Builder) ArcTo(radii Point, rotation float64, large, clockwise bool, to Point) {
	if to == b.at {
		return
	}
	radii = Pt(math.Abs(radii.X), math.Abs(radii.Y))
	axis := polar(radians(rotation))

	// Work where the ellipse is a unit circle and the chord's middle is the origin.
	halfChord := rotate(to.Sub(b.at).Times(0.5), Pt(axis.X, -axis.Y)).Div(radii)
	along, ok := unit(halfChord)
	if !ok {
		b.LineTo(to)
		return
	}
	reach := halfChord.Length()
	if reach > 1-1e-14 {
		radii, reach = radii.Times(reach), 1
	}
	centre := leftOf(along).Times(math.Sqrt(1 - reach*reach))
	if large != clockwise {
		centre = centre.Times(-1)
	}
	sweep := 2 * math.Asin(reach)
	if large {
		sweep = 2*math.Pi - sweep
	}
	if !clockwise {
		sweep = -sweep
	}
	ellipse := Affine{XX: axis.X * radii.X, XY: -axis.Y * radii.Y, YX: axis.Y * radii.X, YY: axis.X * radii.Y}
	b.arc(ellipse, along.Times(-reach).Sub(centre), sweep, to)
}

// arc draws from the pen, which is at a point of the unit circle under a linear map, through a sweep in radians to a known end.
func (b *Builder) arc(ellipse Affine, from Point, sweep float64, end Point) {
	count := clamp(math.Ceil(math.Abs(sweep)/(math.Pi/2)-1e-6), 1, 4)
	turn := polar(sweep / count)
	handle := 4.0 / 3 * math.Tan(sweep/count/4)
	for i := range int(count) {
		next := rotate(from, turn)
		to := end
		if i < int(count)-1 {
			to = b.at.Add(ellipse.Apply(next.Sub(from)))
		}
		b.CubicTo(b.at.Sub(ellipse.Apply(leftOf(from)).Times(handle)), to.Add(ellipse.Apply(leftOf(next)).Times(handle)), to)
		from = next
	}
}

// Append adds the subpaths of a path, under a map.
func (b *Builder) Append(p *Path, m Affine) {
	for s := range p.Segments() {
		switch s.Verb {
		case MoveTo:
			b.MoveTo(m.Apply(s.To))
		case LineTo:
			b.LineTo(m.Apply(s.To))
		case CubicTo:
			b.CubicTo(m.Apply(s.Control1), m.Apply(s.Control2), m.Apply(s.To))
		case Close:
			b.Close()
		}
	}
}

// Path returns what has been drawn, and leaves the builder empty.
func (b *Builder) Path() *Path {
	p := &Path{verbs: b.verbs, points: b.points}
	*b = Builder{}
	return p
}

func (b *Builder) add(verb Verb, points ...Point) {
	if !b.open {
		b.verbs = append(b.verbs, MoveTo)
		b.points = append(b.points, b.start)
		b.open = true
	}
	b.verbs = append(b.verbs, verb)
	b.points = append(b.points, points...)
}
