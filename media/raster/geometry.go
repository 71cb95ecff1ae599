package raster

import (
	"image"
	"math"
)

// Point is a place or a size in pixels. The middle of the first pixel is at 0.5, 0.5.
type Point struct {
	X float64 `json:"x"`
	Y float64 `json:"y"`
}

// PointOf converts whole pixels.
func PointOf(p image.Point) Point { return Point{float64(p.X), float64(p.Y)} }

// Add, Sub, Mul and Div work on each coordinate by itself.
func (p Point) Add(q Point) Point { return Point{p.X + q.X, p.Y + q.Y} }
func (p Point) Sub(q Point) Point { return Point{p.X - q.X, p.Y - q.Y} }
func (p Point) Mul(q Point) Point { return Point{p.X * q.X, p.Y * q.Y} }
func (p Point) Div(q Point) Point { return Point{p.X / q.X, p.Y / q.Y} }

// Times scales both coordinates.
func (p Point) Times(k float64) Point { return Point{p.X * k, p.Y * k} }

// MinSide returns the lesser coordinate.
func (p Point) MinSide() float64 { return min(p.X, p.Y) }

// MaxSide returns the greater coordinate.
func (p Point) MaxSide() float64 { return max(p.X, p.Y) }

// Length is the distance from the origin.
func (p Point) Length() float64 { return math.Sqrt(p.X*p.X + p.Y*p.Y) }

// Even returns the nearest size that a frame can have.
func (p Point) Even() image.Point { return image.Pt(Even(p.X), Even(p.Y)) }

// Rect is a rectangle whose edges may lie within pixels.
type Rect struct {
	Min Point `json:"min"`
	Max Point `json:"max"`
}

// Unit is the whole of anything, in fractions of it.
var Unit = Rect{Max: Point{1, 1}}

// RectOf converts whole pixels.
func RectOf(r image.Rectangle) Rect { return Rect{PointOf(r.Min), PointOf(r.Max)} }

// RectAt returns the rectangle with a top left corner and a size.
func RectAt(corner, size Point) Rect { return Rect{corner, corner.Add(size)} }

// Size is the width and the height.
func (r Rect) Size() Point { return r.Max.Sub(r.Min) }

// Empty reports whether the rectangle has no area.
func (r Rect) Empty() bool { return r.Size().MinSide() <= 0 }

// At returns the point at some fractions of the way across and down.
func (r Rect) At(fraction Point) Point { return r.Min.Add(r.Size().Mul(fraction)) }

// Centre is the middle.
func (r Rect) Centre() Point { return r.At(Point{0.5, 0.5}) }

// SubRect returns the rectangle that is given in fractions of this one.
func (r Rect) SubRect(fractions Rect) Rect { return Rect{r.At(fractions.Min), r.At(fractions.Max)} }

// Outset moves every edge outwards.
func (r Rect) Outset(by float64) Rect {
	return Rect{r.Min.Sub(Point{by, by}), r.Max.Add(Point{by, by})}
}

// Intersect returns what is in both.
func (r Rect) Intersect(s Rect) Rect {
	return Rect{Point{max(r.Min.X, s.Min.X), max(r.Min.Y, s.Min.Y)}, Point{min(r.Max.X, s.Max.X), min(r.Max.Y, s.Max.Y)}}
}

// BoundingBox returns the least rectangle that holds some points.
func BoundingBox(points ...Point) Rect {
	r := Rect{points[0], points[0]}
	for _, p := range points {
		r = Rect{Point{min(r.Min.X, p.X), min(r.Min.Y, p.Y)}, Point{max(r.Max.X, p.X), max(r.Max.Y, p.Y)}}
	}
	return r
}

func (r Rect) corners() [4]Point {
	return [4]Point{r.Min, {r.Max.X, r.Min.Y}, r.Max, {r.Min.X, r.Max.Y}}
}

// epsilon is a distance that only rounding makes.
const epsilon = 1e-6

// RoundOut returns the least rectangle with even corners that holds this one.
func (r Rect) RoundOut() image.Rectangle {
	down := func(v float64) int { return 2 * int(math.Floor(v/2+epsilon)) }
	return image.Rectangle{image.Pt(down(r.Min.X), down(r.Min.Y)), image.Pt(-down(-r.Max.X), -down(-r.Max.Y))}
}

// Round returns the rectangle with even corners that is most like this one.
func (r Rect) Round() image.Rectangle {
	corner := image.Pt(2*int(math.Round(r.Min.X/2)), 2*int(math.Round(r.Min.Y/2)))
	return image.Rectangle{corner, corner.Add(r.Size().Even())}
}

// Distance returns how far a point is outside the rectangle, with its corners rounded. Inside, it is negative.
func (r Rect) Distance(p Point, radius float64) float64 {
	half := r.Size().Times(0.5)
	radius = min(radius, half.MinSide())
	x, y := math.Abs(p.X-r.Min.X-half.X)-half.X+radius, math.Abs(p.Y-r.Min.Y-half.Y)-half.Y+radius
	if x > 0 && y > 0 {
		return Point{x, y}.Length() - radius
	}
	return max(x, y) - radius
}

// EllipseDistance is Distance for the ellipse that fills the rectangle. It is exact near the edge, where it matters.
func (r Rect) EllipseDistance(p Point) float64 {
	half := r.Size().Times(0.5)
	unit := p.Sub(r.Centre()).Div(half)
	if slope := unit.Div(half).Length(); slope > 0 {
		return unit.Length() * (unit.Length() - 1) / slope
	}
	return -half.MinSide()
}

// EllipseDistanceBound is never further from 0 than EllipseDistance, and changes no faster than the point moves.
func (r Rect) EllipseDistanceBound(p Point) float64 {
	half := r.Size().Times(0.5)
	return (p.Sub(r.Centre()).Div(half).Length() - 1) * half.MinSide()
}

// Affine maps x, y to XX·x + XY·y + X, YX·x + YY·y + Y.
type Affine struct{ XX, XY, X, YX, YY, Y float64 }

// Translation returns the map that moves every point.
func Translation(by Point) Affine { return Affine{1, 0, by.X, 0, 1, by.Y} }

// RectToRect returns the map that stretches one rectangle over another.
func RectToRect(from, to Rect) Affine {
	scale := to.Size().Div(from.Size())
	return Affine{scale.X, 0, to.Min.X - from.Min.X*scale.X, 0, scale.Y, to.Min.Y - from.Min.Y*scale.Y}
}

// ScaleRotate returns the map that scales, and then turns clockwise, about a point.
func ScaleRotate(pivot, scale Point, degrees float64) Affine {
	sin, cos := math.Sincos(degrees * math.Pi / 180)
	return Translation(pivot.Times(-1)).Then(Affine{cos * scale.X, -sin * scale.Y, pivot.X, sin * scale.X, cos * scale.Y, pivot.Y})
}

// Then returns this map followed by another.
func (m Affine) Then(n Affine) Affine {
	return Affine{
		n.XX*m.XX + n.XY*m.YX, n.XX*m.XY + n.XY*m.YY, n.XX*m.X + n.XY*m.Y + n.X,
		n.YX*m.XX + n.YY*m.YX, n.YX*m.XY + n.YY*m.YY, n.YX*m.X + n.YY*m.Y + n.Y,
	}
}

// Apply maps a point.
func (m Affine) Apply(p Point) Point {
	return Point{m.XX*p.X + m.XY*p.Y + m.X, m.YX*p.X + m.YY*p.Y + m.Y}
}

// Bounds returns the least upright rectangle that holds a mapped one.
func (m Affine) Bounds(r Rect) Rect {
	c := r.corners()
	return BoundingBox(m.Apply(c[0]), m.Apply(c[1]), m.Apply(c[2]), m.Apply(c[3]))
}

// Inverse undoes the map.
func (m Affine) Inverse() Affine {
	d := m.XX*m.YY - m.XY*m.YX
	return Translation(Point{-m.X, -m.Y}).Then(Affine{m.YY / d, -m.XY / d, 0, -m.YX / d, m.XX / d, 0})
}

// AxisScales returns how much the map lengthens each axis.
func (m Affine) AxisScales() Point {
	return Point{Point{m.XX, m.YX}.Length(), Point{m.XY, m.YY}.Length()}
}

// Scale is one figure for AxisScales.
func (m Affine) Scale() float64 { return math.Sqrt(math.Abs(m.XX*m.YY - m.XY*m.YX)) }

func (m Affine) axisAligned() bool { return math.Abs(m.XY)+math.Abs(m.YX) < epsilon*epsilon }

// evenTranslation returns the map's offset if it moves by whole pairs of pixels and does nothing else.
func (m Affine) evenTranslation() (by image.Point, ok bool) {
	by = Rect{Min: Point{m.X, m.Y}}.Round().Min
	return by, m.axisAligned() && math.Abs(m.XX-1)+math.Abs(m.YY-1)+PointOf(by).Sub(Point{m.X, m.Y}).Length() < epsilon
}
