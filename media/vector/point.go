package vector

import "math"

// Pt is short for Point{X: x, Y: y}.
func Pt(x, y float64) Point { return Point{X: x, Y: y} }

func dot(a, b Point) float64 { return a.X*b.X + a.Y*b.Y }

// cross is positive if b points clockwise of a, with y downwards.
func cross(a, b Point) float64 { return a.X*b.Y - a.Y*b.X }

func lerp(a, b Point, t float64) Point { return a.Add(b.Sub(a).Times(t)) }

func distance(a, b Point) float64 { return b.Sub(a).Length() }

// leftOf turns a direction a quarter turn anticlockwise.
func leftOf(v Point) Point { return Pt(v.Y, -v.X) }

// polar returns the unit vector at an angle in radians, clockwise from the x axis.
func polar(angle float64) Point {
	sin, cos := math.Sincos(angle)
	return Pt(cos, sin)
}

// rotate turns v by the angle of a unit vector.
func rotate(v, by Point) Point { return Pt(v.X*by.X-v.Y*by.Y, v.X*by.Y+v.Y*by.X) }

// unit returns a vector's direction, if it has one.
func unit(v Point) (direction Point, ok bool) {
	length := v.Length()
	if length > 0 && length <= math.MaxFloat64 {
		return Pt(v.X/length, v.Y/length), true
	}
	return Pt(1, 0), false
}

func finite(p Point) bool {
	return math.Abs(p.X) <= math.MaxFloat64 && math.Abs(p.Y) <= math.MaxFloat64
}

// clamp keeps v within a range. NaN becomes the lower end.
func clamp(v, low, high float64) float64 {
	if v > low {
		return min(v, high)
	}
	return low
}

func radians(degrees float64) float64 { return degrees * math.Pi / 180 }

// extend grows a rectangle to hold a point.
func extend(r Rect, p Point) Rect {
	return Rect{Min: Pt(min(r.Min.X, p.X), min(r.Min.Y, p.Y)), Max: Pt(max(r.Max.X, p.X), max(r.Max.Y, p.Y))}
}
