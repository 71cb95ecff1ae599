package scenes

import (
	"cmp"

	"caskfilm/internal/fault"
	"caskfilm/media/raster"
)

// OpeningKind is a sort of hole in a wall.
type OpeningKind string

const (
	Door   OpeningKind = "door"
	Window OpeningKind = "window"
)

// OpeningKinds lists them all.
var OpeningKinds = []OpeningKind{Door, Window}

// Opening is a framed hole in a wall. What is left out has its kind's default.
type Opening struct {
	Kind   OpeningKind `json:"kind"`
	X      float64     `json:"x,omitempty" doc:"Right of the wall's middle."`
	Width  float64     `json:"width,omitempty" min:"0.2"`
	Height float64     `json:"height,omitempty" min:"0.2"`
	// Sill is the height of its lower edge.
	Sill *float64 `json:"sill,omitempty" min:"0"`
}

// Hole is where the opening is on the front of its wall, from the middle of the base, with Y up.
func (o Opening) Hole() raster.Rect {
	size, sill := raster.Point{X: 0.9, Y: 2.05}, 0.0
	if o.Kind == Window {
		size, sill = raster.Point{X: 1.2, Y: 1.2}, 0.9
	}
	size = raster.Point{X: cmp.Or(o.Width, size.X), Y: cmp.Or(o.Height, size.Y)}
	return raster.RectAt(raster.Point{X: o.X - size.X/2, Y: *cmp.Or(o.Sill, &sill)}, size)
}

func checkOpenings(openings []Opening, wall Vec) error {
	const rounding = 1e-9
	for i, opening := range openings {
		hole := opening.Hole().Outset(-rounding)
		if opening.Kind == "" {
			return fault.Invalid("an opening needs a kind")
		}
		if max(-hole.Min.X, hole.Max.X) > wall.X()/2 || hole.Max.Y > wall.Y() {
			return fault.New(fault.OutOfRange, "the %s reaches from x = %.4g to %.4g and up to %.4g m, but the wall only from %.4g to %.4g and up to %.4g m",
				opening.Kind, hole.Min.X, hole.Max.X, hole.Max.Y, -wall.X()/2, wall.X()/2, wall.Y())
		}
		for _, earlier := range openings[:i] {
			other := earlier.Hole()
			if hole.Min.X < other.Max.X && other.Min.X < hole.Max.X && hole.Min.Y < other.Max.Y && other.Min.Y < hole.Max.Y {
				return fault.Invalid("the %s at x = %v overlaps the %s at x = %v; move one along the wall", opening.Kind, opening.X, earlier.Kind, earlier.X)
			}
		}
	}
	return nil
}
