package graphic

import (
	"image"
	"slices"

	"caskfilm/media/raster"
)

// Position is one of nine places in the frame.
type Position string

// Positions lists them in reading order.
var Positions = []Position{"top_left", "top", "top_right", "left", "centre", "right", "bottom_left", "bottom", "bottom_right"}

// Fraction says how far across and down the place is.
func (p Position) Fraction() raster.Point {
	i := slices.Index(Positions, p)
	return raster.Point{X: float64(i%3) / 2, Y: float64(i/3) / 2}
}

// Mirrored returns the place at the same height on the other side.
func (p Position) Mirrored() Position {
	i := slices.Index(Positions, p)
	return Positions[i-i%3+2-i%3]
}

// SafeArea is where text can go.
// In an upright frame it keeps clear of the name, the buttons and the caption that phone apps lay over a video.
func SafeArea(frame image.Point) raster.Rect {
	margins := raster.Rect{Min: raster.Point{X: 0.06, Y: 0.08}, Max: raster.Point{X: 0.94, Y: 0.9}}
	if 2*frame.Y > 3*frame.X {
		margins = raster.Rect{Min: raster.Point{X: 0.08, Y: 0.13}, Max: raster.Point{X: 0.92, Y: 0.78}}
	}
	return raster.Rect{Max: raster.PointOf(frame)}.SubRect(margins)
}
