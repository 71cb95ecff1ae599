package draw

import (
	"math"

	"caskfilm/media/polygon"
	"caskfilm/media/raster"
)

type (
	// Point is in pixels.
	Point = raster.Point
	// Rect has edges that may lie within pixels.
	Rect = raster.Rect
	// Path is closed outlines made of straight lines.
	Path = polygon.Path
)

// Box returns a rectangle with round corners.
func Box(r Rect, radius float64) Path {
	radius = min(radius, r.Size().MinSide()/2)
	return rounded(r, Point{X: radius, Y: radius})
}

// Ellipse returns the ellipse that fills a rectangle.
func Ellipse(r Rect) Path { return rounded(r, r.Size().Times(0.5)) }

func rounded(r Rect, radius Point) Path {
	inner := Rect{Min: r.Min.Add(radius), Max: r.Max.Sub(radius)}
	steps := 1 + int(2*math.Sqrt(max(radius.MaxSide(), 0)))
	var outline []Point
	for quarter, corner := range []Point{{X: 1, Y: 1}, {Y: 1}, {}, {X: 1}} {
		for i := range steps + 1 {
			sin, cos := math.Sincos(math.Pi / 2 * (float64(quarter) + float64(i)/float64(steps)))
			outline = append(outline, inner.At(corner).Add(radius.Mul(Point{X: cos, Y: sin})))
		}
	}
	return Path{outline}
}
