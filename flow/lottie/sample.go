package lottie

import (
	"math"
	"strconv"
	"strings"

	"caskfilm/flow/property"
	"caskfilm/media/display"
	"caskfilm/media/lottie"
	"caskfilm/media/vector"
)

// sample is a property's value in parts that blend as Flow blends them.
type sample struct {
	// form is what does not blend, such as a path's commands.
	form    string
	numbers []float64
	colours []display.Colour
}

func (s sample) blendsWith(other sample) bool {
	return s.form == other.form && len(s.numbers) == len(other.numbers) && len(s.colours) == len(other.colours)
}

func (s sample) mix(to sample, progress float64) sample {
	between := sample{form: s.form, numbers: make([]float64, len(s.numbers)), colours: make([]display.Colour, len(s.colours))}
	for i, from := range s.numbers {
		between.numbers[i] = lerp(from, to.numbers[i], progress)
	}
	for i, from := range s.colours {
		between.colours[i] = from.Mix(to.colours[i], progress)
	}
	return between
}

func (s sample) near(other sample, tolerance float64) bool {
	const levels = 2.0 / 255
	if !s.blendsWith(other) {
		return false
	}
	for i, a := range s.numbers {
		if math.Abs(a-other.numbers[i]) > tolerance {
			return false
		}
	}
	for i, a := range s.colours {
		b := other.colours[i]
		if off := max(a.R-b.R, b.R-a.R, a.G-b.G, b.G-a.G, a.B-b.B, b.B-a.B); off*max(a.A, b.A) > levels || max(a.A-b.A, b.A-a.A) > levels {
			return false
		}
	}
	return true
}

// channel is one property of a node.
type channel struct {
	name property.Name
	signal[sample]
	// tolerance is how far its numbers may be off.
	tolerance float64
	write     func(sample) property.Value
}

// Tolerances that do not depend on the file's size.
const (
	leastAngle   = 0.02
	leastFactor  = 2e-4
	leastOpacity = 2e-3
)

// numberChannel keeps a number in its property's range, as Flow does when an easing overshoots.
func numberChannel(name property.Name, n number, tolerance float64) channel {
	p := property.PathKind.Property(name)
	write := func(s sample) property.Value {
		low, high := p.Range.Bounds()
		return property.Number(rounded(clamp(s.numbers[0], max(low, -1e7), min(high, 1e7)), tolerance))
	}
	samples := mapped(n, func(value float64) sample { return sample{numbers: []float64{bounded(value)}} })
	return channel{name: name, signal: samples, tolerance: tolerance, write: write}
}

// rounded keeps the decimals that a tolerance needs, and one more.
func rounded(value, tolerance float64) float64 {
	scale := math.Pow(10, math.Ceil(-math.Log10(tolerance))+1)
	return math.Round(value*scale)/scale + 0
}

func decimal(value, tolerance float64) string {
	return strconv.FormatFloat(rounded(bounded(value), tolerance), 'f', -1, 64)
}

func colourChannel(name property.Name, colour signal[display.Colour]) channel {
	return channel{
		name:   name,
		signal: mapped(colour, func(c display.Colour) sample { return sample{colours: []display.Colour{c}} }),
		write:  func(s sample) property.Value { return property.Text(property.FormatColour(s.colours[0])) },
	}
}

func (c *converter) listChannel(name property.Name, list signal[lottie.Vector]) channel {
	return channel{
		name:      name,
		signal:    mapped(list, func(numbers lottie.Vector) sample { return sample{numbers: numbers} }),
		tolerance: c.pixel / 10,
		write: func(s sample) property.Value {
			words := make([]string, len(s.numbers))
			for i, value := range s.numbers {
				words[i] = decimal(clamp(value, 0, 1e6), c.pixel/10)
			}
			return property.Text(strings.Join(words, " "))
		},
	}
}

func (c *converter) pathChannel(path signal[*vector.Path]) channel {
	return channel{name: "d", signal: mapped(path, pathSample), tolerance: c.pixel, write: c.writePath}
}

func pathSample(path *vector.Path) (s sample) {
	var commands []byte
	for step := range path.Segments() {
		commands = append(commands, "MLCZ"[step.Verb])
		if step.Verb == vector.CubicTo {
			s.numbers = append(s.numbers, step.Control1.X, step.Control1.Y, step.Control2.X, step.Control2.Y)
		}
		if step.Verb != vector.Close {
			s.numbers = append(s.numbers, step.To.X, step.To.Y)
		}
	}
	s.form = string(commands)
	return s
}

var coordinateCounts = map[rune]int{'M': 2, 'L': 2, 'C': 6}

func (c *converter) writePath(s sample) property.Value {
	var text strings.Builder
	numbers := s.numbers
	for _, command := range s.form {
		text.WriteRune(command)
		for i := range coordinateCounts[command] {
			if i > 0 {
				text.WriteByte(' ')
			}
			text.WriteString(decimal(numbers[0], c.pixel))
			numbers = numbers[1:]
		}
	}
	if text.Len() > vector.MaxDataBytes {
		c.refuse("one of its paths would be %d bytes long; the limit is %d", text.Len(), vector.MaxDataBytes)
	}
	return property.Text(text.String())
}
