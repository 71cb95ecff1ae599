package fit

import (
	"math"
	"slices"

	"caskfilm/flow/lottie/signal"
	"caskfilm/media/display"
	"caskfilm/media/vector"
)

// Sample is a property's value in parts that blend as Flow blends them.
type Sample struct {
	// Form is what does not blend, such as a path's commands.
	Form    string
	Numbers []float64
	Colours []display.Colour
}

func (s Sample) blendsWith(other Sample) bool {
	return s.Form == other.Form && len(s.Numbers) == len(other.Numbers) && len(s.Colours) == len(other.Colours)
}

func (s Sample) mix(to Sample, progress float64) Sample {
	between := Sample{Form: s.Form, Numbers: make([]float64, len(s.Numbers)), Colours: make([]display.Colour, len(s.Colours))}
	for i, from := range s.Numbers {
		between.Numbers[i] = signal.Lerp(from, to.Numbers[i], progress)
	}
	for i, from := range s.Colours {
		between.Colours[i] = display.MixSRGB(from, to.Colours[i], progress)
	}
	return between
}

// parts returns its numbers, and then the levels of its colours.
func (s Sample) parts() []float64 {
	parts := slices.Clip(s.Numbers)
	for _, c := range s.Colours {
		parts = append(parts, float64(c.R), float64(c.G), float64(c.B), float64(c.A))
	}
	return parts
}

// Near reports whether two samples are too alike to tell apart.
func (s Sample) Near(other Sample, tolerance float64) bool {
	const levels = 2.0 / 255
	if !s.blendsWith(other) {
		return false
	}
	for i, a := range s.Numbers {
		if math.Abs(a-other.Numbers[i]) > tolerance {
			return false
		}
	}
	for i, a := range s.Colours {
		b := other.Colours[i]
		if off := max(a.R-b.R, b.R-a.R, a.G-b.G, b.G-a.G, a.B-b.B, b.B-a.B); off*max(a.A, b.A) > levels || max(a.A-b.A, b.A-a.A) > levels {
			return false
		}
	}
	return true
}

// PathSample has a path's commands as its form, and its coordinates as its numbers.
func PathSample(path *vector.Path) (s Sample) {
	var commands []byte
	for step := range path.Segments() {
		commands = append(commands, "MLCZ"[step.Verb])
		if step.Verb == vector.CubicTo {
			s.Numbers = append(s.Numbers, step.Control1.X, step.Control1.Y, step.Control2.X, step.Control2.Y)
		}
		if step.Verb != vector.Close {
			s.Numbers = append(s.Numbers, step.To.X, step.To.Y)
		}
	}
	s.Form = string(commands)
	return s
}
