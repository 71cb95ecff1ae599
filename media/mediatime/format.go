package mediatime

import (
	"image"

	"caskfilm/internal/fault"
)

// Limits on a format.
const (
	MinSide = 16
	MaxSide = 8192
	MaxFPS  = 240
)

// Format is the size and rate of a film's frames.
type Format struct {
	Width  int  `json:"width"`
	Height int  `json:"height"`
	Rate   Rate `json:"rate"`
}

// Size is in pixels.
func (f Format) Size() image.Point { return image.Pt(f.Width, f.Height) }

// DefaultFormat stands in until a format is chosen.
var DefaultFormat = Format{Width: 1920, Height: 1080, Rate: PerSecond(30)}

// FormatFor returns the one that suits a video. A picture that is too large keeps its shape.
func FormatFor(size image.Point, rate Rate) Format {
	longer := max(size.X, size.Y, MaxSide)
	side := func(n int) int { return max(n*MaxSide/longer&^1, MinSide) }
	return Format{Width: side(size.X), Height: side(size.Y), Rate: rate.Standard()}
}

// Check refuses a format that cannot be edited exactly or encoded.
func (f Format) Check() error {
	for _, side := range []int{f.Width, f.Height} {
		if side < MinSide || side > MaxSide || side%2 != 0 {
			return fault.New(fault.OutOfRange, "%dx%d cannot be a film's size; width and height are even numbers from %d to %d",
				f.Width, f.Height, MinSide, MaxSide)
		}
	}
	if !f.Rate.Exact() || f.Rate.Num < f.Rate.Den || f.Rate.Nominal() > MaxFPS {
		return fault.New(fault.OutOfRange, "%s fps cannot be a film's rate; use a standard one from 1 to %d, such as %s",
			f.Rate, MaxFPS, f.Rate.Standard())
	}
	return nil
}
