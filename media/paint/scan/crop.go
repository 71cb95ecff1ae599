package scan

import "caskfilm/media/vector"

// Crop cuts polygons down to a window, inside which they wind as they did.
func Crop(polygons *vector.Polygons, window vector.Rect) {
	var spare vector.Polygons
	cropSide(&spare, polygons, window.Min.X)
	cropSide(polygons, &spare, window.Min.Y)
	cropSide(&spare, polygons, -window.Max.X)
	cropSide(polygons, &spare, -window.Max.Y)
}

// cropSide keeps what is to the right of an upright line, and turns it by a right angle, so that the next side is on the left.
func cropSide(out, in *vector.Polygons, left float64) {
	out.Reset()
	for polygon := range in.All() {
		start, last := len(out.Points), polygon[len(polygon)-1]
		for _, p := range polygon {
			if (p.X < left) != (last.X < left) {
				part := (left - last.X) / (p.X - last.X)
				out.Points = append(out.Points, turn(vector.Pt(left, last.Y*(1-part)+p.Y*part), true))
			}
			if p.X >= left {
				out.Points = append(out.Points, turn(p, true))
			}
			last = p
		}
		if len(out.Points) > start {
			out.Ends = append(out.Ends, len(out.Points))
		}
	}
}
