package floorplan

import (
	"cmp"
	"slices"

	"caskfilm/media/raster"
)

// convexHull returns the least convex outline round some points, by Andrew's monotone chain.
func convexHull(points []raster.Point) []raster.Point {
	slices.SortFunc(points, func(a, b raster.Point) int { return cmp.Or(cmp.Compare(a.X, b.X), cmp.Compare(a.Y, b.Y)) })
	chain := func() (side []raster.Point) {
		for _, next := range points {
			for n := len(side); n > 1 && orientation(side[n-2], side[n-1], next) <= 0; n-- {
				side = side[:n-1]
			}
			side = append(side, next)
		}
		return side
	}
	lower := chain()
	slices.Reverse(points)
	return append(lower[:len(lower)-1], chain()...)
}

// orientation is over 0 if a point is on one side of the line through two others, and under 0 on the other.
func orientation(from, to, point raster.Point) float64 {
	return (to.X-from.X)*(point.Y-from.Y) - (to.Y-from.Y)*(point.X-from.X)
}

// clipPolygon returns the part of an outline that is in a rectangle.
func clipPolygon(outline []raster.Point, to raster.Rect) []raster.Point {
	corners := []raster.Point{to.Min, {X: to.Max.X, Y: to.Min.Y}, to.Max, {X: to.Min.X, Y: to.Max.Y}, to.Min}
	for side := range 4 {
		var kept []raster.Point
		for i, point := range outline {
			next := outline[(i+1)%len(outline)]
			here := orientation(corners[side], corners[side+1], point)
			there := orientation(corners[side], corners[side+1], next)
			if here >= 0 {
				kept = append(kept, point)
			}
			if here*there < 0 {
				kept = append(kept, point.Add(next.Sub(point).Times(here/(here-there))))
			}
		}
		outline = kept
	}
	return outline
}
