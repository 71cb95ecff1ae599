package scenes

import (
	"math"

	"caskfilm/internal/fault"
	"caskfilm/media/draw"
	"caskfilm/media/mediatime"
)

func checkCount(count, most int, what string) error {
	if count > most {
		return fault.New(fault.OutOfRange, "that would make %d %s; the limit is %d", count, what, most)
	}
	return nil
}

// checkRange refuses a vector that has a number outside some bounds.
func checkRange(what string, v Vec, least, most float64) error {
	for _, value := range v {
		if math.IsNaN(value) || value < least || value > most {
			return fault.New(fault.OutOfRange, "%s would be %.6g; each of its numbers must be from %v to %v", what, v, least, most)
		}
	}
	return nil
}

func checkPosition(what string, point Vec) error {
	return checkRange(what, point, -MaxCoordinate, MaxCoordinate)
}

func checkOpaque(colours ...draw.Colour) error {
	for _, colour := range colours {
		if colour.A != 255 {
			return fault.Invalid("%s is see-through, and a scene's colours are opaque; a picture with alpha makes a cut-out", colour)
		}
	}
	return nil
}

// CheckTime refuses a time that is not on a scene's clock.
func CheckTime(time mediatime.Ticks) error {
	if time < 0 || time > MaxTime {
		return fault.New(fault.OutOfRange, "%s is not in the scene; its times are from %s", time, mediatime.Span(0, MaxTime))
	}
	return nil
}
