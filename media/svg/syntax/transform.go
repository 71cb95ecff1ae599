package syntax

import (
	"math"
	"strings"

	"caskfilm/media/raster"
	"caskfilm/media/vector"
)

// Transform returns the map of one function of a transform list, whose name is in lower case.
func Transform(function string, n []float64) (vector.Affine, bool) {
	slope := func(degrees float64) float64 { return math.Tan(degrees * math.Pi / 180) }
	type call struct {
		function  string
		arguments int
	}
	switch (call{function: function, arguments: len(n)}) {
	case call{"matrix", 6}:
		return vector.Affine{XX: n[0], YX: n[1], XY: n[2], YY: n[3], X: n[4], Y: n[5]}, true
	case call{"translate", 1}, call{"translatex", 1}:
		return raster.Translation(vector.Pt(n[0], 0)), true
	case call{"translatey", 1}:
		return raster.Translation(vector.Pt(0, n[0])), true
	case call{"translate", 2}, call{"translate3d", 3}:
		return raster.Translation(vector.Pt(n[0], n[1])), true
	case call{"scale", 1}, call{"scale", 2}:
		return vector.Affine{XX: n[0], YY: n[len(n)-1]}, true
	case call{"scalex", 1}:
		return vector.Affine{XX: n[0], YY: 1}, true
	case call{"scaley", 1}:
		return vector.Affine{XX: 1, YY: n[0]}, true
	case call{"rotate", 1}, call{"rotatez", 1}:
		return Rotation(n[0]), true
	case call{"rotate", 3}:
		return raster.ScaleRotate(vector.Pt(n[1], n[2]), vector.Pt(1, 1), n[0]), true
	case call{"skewx", 1}, call{"skew", 1}:
		return vector.Affine{XX: 1, XY: slope(n[0]), YY: 1}, true
	case call{"skewy", 1}:
		return vector.Affine{XX: 1, YX: slope(n[0]), YY: 1}, true
	case call{"skew", 2}:
		return vector.Affine{XX: 1, XY: slope(n[0]), YX: slope(n[1]), YY: 1}, true
	}
	return vector.Identity, false
}

// ParseViewBox refuses a box with no area.
func ParseViewBox(text string) (vector.Rect, bool) {
	n := ParseNumbers(text)
	if len(n) != 4 || n[2] <= 0 || n[3] <= 0 {
		return vector.Rect{}, false
	}
	return raster.RectAt(vector.Pt(n[0], n[1]), vector.Pt(n[2], n[3])), true
}

// FitView maps a view box into a viewport, as a preserveAspectRatio says.
func FitView(view, port vector.Rect, aspect string) vector.Affine {
	if strings.Contains(aspect, "none") {
		return raster.RectToRect(view, port)
	}
	scales := port.Size().Div(view.Size())
	size := view.Size().Times(scales.MinSide())
	if strings.Contains(aspect, "slice") {
		size = view.Size().Times(scales.MaxSide())
	}
	share := func(axis string) float64 {
		if strings.Contains(aspect, axis+"Min") {
			return 0
		} else if strings.Contains(aspect, axis+"Max") {
			return 1
		}
		return 0.5
	}
	corner := port.Min.Add(port.Size().Sub(size).Mul(vector.Pt(share("x"), share("Y"))))
	return raster.RectToRect(view, raster.RectAt(corner, size))
}

// Rotation turns about the origin.
func Rotation(degrees float64) vector.Affine {
	return raster.ScaleRotate(vector.Point{}, vector.Pt(1, 1), degrees)
}
