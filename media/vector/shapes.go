package vector

import "math"

// Rectangle has the radii of its corners given clockwise from the top left. Where neighbours would overlap, all shrink alike, as in CSS.
// It runs clockwise from the left end of its top edge, as in SVG.
func Rectangle(r Rect, radii [4]float64) *Path {
	var elliptic [4]Point
	for i, radius := range radii {
		elliptic[i] = Pt(radius, radius)
	}
	return EllipticRectangle(r, elliptic)
}

// EllipticRectangle is a Rectangle whose corners each have a horizontal and a vertical radius.
func EllipticRectangle(r Rect, radii [4]Point) *Path {
	radii = FitRadii(r.Size(), radii)
	corners := [4]Point{r.Min, Pt(r.Max.X, r.Min.Y), r.Max, Pt(r.Min.X, r.Max.Y)}
	var b Builder
	heading := Pt(1, 0)
	b.MoveTo(r.Min.Add(heading.Mul(radii[0])))
	for _, i := range [4]int{1, 2, 3, 0} {
		turned := leftOf(heading).Times(-1)
		rounded := radii[i] != Point{}
		if rounded || i != 0 {
			b.LineTo(corners[i].Sub(heading.Mul(radii[i])))
		}
		if rounded {
			b.arc(Affine{XX: radii[i].X, YY: radii[i].Y}, leftOf(heading), math.Pi/2, corners[i].Add(turned.Mul(radii[i])))
		}
		heading = turned
	}
	b.Close()
	return b.Path()
}

// FitRadii shrinks the radii of a rectangle's corners alike, until no two overlap.
func FitRadii(size Point, radii [4]Point) [4]Point {
	for i, radius := range radii {
		radii[i] = Point{}
		if radius.MinSide() > 0 {
			radii[i] = Pt(min(radius.X, math.MaxFloat32), min(radius.Y, math.MaxFloat32))
		}
	}
	needed := Pt(max(radii[0].X+radii[1].X, radii[3].X+radii[2].X), max(radii[0].Y+radii[3].Y, radii[1].Y+radii[2].Y))
	scale := clamp(size.Div(needed).MinSide(), 0, 1)
	for i := range radii {
		radii[i] = radii[i].Times(scale)
	}
	return radii
}

// Ellipse fills a rectangle, clockwise from the top. SVG's, which starts at the right, is Arc(r, 90, 360).
func Ellipse(r Rect) *Path { return Arc(r, 0, 360) }

// Arc is part of the ellipse in a rectangle. Angles are degrees clockwise from the top. A whole turn is closed.
func Arc(r Rect, start, sweep float64) *Path {
	if sweep == 0 {
		return nil
	}
	var b Builder
	b.MoveTo(onEllipse(r, start))
	b.arcIn(r, start, sweep)
	if math.Abs(sweep) >= 360 {
		b.Close()
	}
	return b.Path()
}

// Sector is an Arc closed as a slice of a pie, or of a ring whose hole is some fraction of its size.
func Sector(r Rect, start, sweep, inner float64) *Path {
	if sweep == 0 {
		return nil
	}
	inner = clamp(inner, 0, 1)
	reach := r.Size().Times(inner / 2)
	hole := Rect{Min: r.Centre().Sub(reach), Max: r.Centre().Add(reach)}
	if math.Abs(sweep) >= 360 {
		if inner == 0 {
			return Arc(r, start, sweep)
		}
		return Concat(Arc(r, start, sweep), Arc(hole, start, -sweep))
	}
	var b Builder
	b.MoveTo(onEllipse(r, start))
	b.arcIn(r, start, sweep)
	b.LineTo(onEllipse(hole, start+sweep))
	if inner > 0 {
		b.arcIn(hole, start+sweep, -sweep)
	}
	b.Close()
	return b.Path()
}

// arcIn draws along the ellipse in a rectangle, from the pen, which is at the start.
func (b *Builder) arcIn(r Rect, start, sweep float64) {
	end := onEllipse(r, start+sweep)
	if math.Abs(sweep) >= 360 {
		sweep, end = math.Copysign(360, sweep), b.at
	}
	radii := r.Size().Times(0.5)
	b.arc(Affine{XX: radii.X, YY: radii.Y}, bearing(start), radians(sweep), end)
}

// bearing returns the direction some degrees clockwise from the top.
func bearing(degrees float64) Point { return leftOf(polar(radians(degrees))) }

func onEllipse(r Rect, degrees float64) Point {
	return r.Centre().Add(bearing(degrees).Mul(r.Size()).Times(0.5))
}

// Line joins two points.
func Line(from, to Point) *Path { return Polyline([]Point{from, to}, false) }

// Arrow is a line and then an open head with sides of some length, to be stroked. A short arrow has a smaller head.
func Arrow(from, to Point, head float64) *Path {
	back, ok := unit(from.Sub(to))
	if !ok || head <= 0 {
		return Line(from, to)
	}
	const spread = 35
	side := back.Times(min(head, distance(from, to)))
	left, right := to.Add(rotate(side, polar(radians(spread)))), to.Add(rotate(side, polar(radians(-spread))))
	return Concat(Line(from, to), Polyline([]Point{left, to, right}, false))
}
