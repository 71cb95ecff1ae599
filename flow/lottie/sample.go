package lottie

import (
	"strings"

	"caskfilm/flow/lottie/fit"
	"caskfilm/flow/lottie/signal"
	"caskfilm/flow/property"
	"caskfilm/media/lottie"
	"caskfilm/media/vector"
)

// Tolerances that do not depend on the file's size.
const (
	leastAngle   = 0.02
	leastFactor  = 2e-4
	leastOpacity = 2e-3
)

func (c *converter) listChannel(name property.Name, list signal.Signal[lottie.Vector]) fit.Channel {
	return fit.Channel{
		Name:      name,
		Signal:    signal.Map(list, func(numbers lottie.Vector) fit.Sample { return fit.Sample{Numbers: numbers} }),
		Tolerance: c.pixel / 10,
		Write: func(s fit.Sample) property.Value {
			words := make([]string, len(s.Numbers))
			for i, value := range s.Numbers {
				words[i] = fit.Decimal(signal.Clamp(value, 0, 1e6), c.pixel/10)
			}
			return property.Text(strings.Join(words, " "))
		},
	}
}

func (c *converter) pathChannel(path signal.Signal[*vector.Path]) fit.Channel {
	return fit.Channel{Name: "d", Signal: signal.Map(path, fit.PathSample), Tolerance: c.pixel, Write: c.writePath}
}

var coordinateCounts = map[rune]int{'M': 2, 'L': 2, 'C': 6}

func (c *converter) writePath(s fit.Sample) property.Value {
	var text strings.Builder
	numbers := s.Numbers
	for _, command := range s.Form {
		text.WriteRune(command)
		for i := range coordinateCounts[command] {
			if i > 0 {
				text.WriteByte(' ')
			}
			text.WriteString(fit.Decimal(numbers[0], c.pixel))
			numbers = numbers[1:]
		}
	}
	if text.Len() > vector.MaxDataBytes {
		c.refuse("one of its paths would be %d bytes long; the limit is %d", text.Len(), vector.MaxDataBytes)
	}
	return property.Text(text.String())
}
