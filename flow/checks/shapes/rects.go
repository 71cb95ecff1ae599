package shapes

import "caskfilm/media/vector"

// Contains counts a point on the edge.
func Contains(r vector.Rect, point vector.Point) bool {
	return r.Min.X <= point.X && point.X <= r.Max.X && r.Min.Y <= point.Y && point.Y <= r.Max.Y
}

// CornersOf lists them clockwise.
func CornersOf(r vector.Rect) [4]vector.Point {
	return [4]vector.Point{r.Min, vector.Pt(r.Max.X, r.Min.Y), r.Max, vector.Pt(r.Min.X, r.Max.Y)}
}

// Overhang is the furthest that a rectangle passes any side of another. It is negative if it is inside.
func Overhang(r, room vector.Rect) float64 {
	return max(room.Min.X-r.Min.X, room.Min.Y-r.Min.Y, r.Max.X-room.Max.X, r.Max.Y-room.Max.Y)
}

// SideOf names the side that a rectangle passes furthest.
func SideOf(r, room vector.Rect) string {
	switch Overhang(r, room) {
	case room.Min.X - r.Min.X:
		return "left"
	case r.Max.X - room.Max.X:
		return "right"
	case room.Min.Y - r.Min.Y:
		return "top"
	}
	return "bottom"
}

// Travel is how far the corners of a box move from one transform to another, at most.
func Travel(box vector.Rect, from, to vector.Affine) (furthest float64) {
	if from == to {
		return 0
	}
	for _, corner := range CornersOf(box) {
		furthest = max(furthest, to.Apply(corner).Sub(from.Apply(corner)).Length())
	}
	return furthest
}
