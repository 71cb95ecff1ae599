package property

import (
	"strings"

	"caskfilm/internal/fault"
	"caskfilm/internal/limit"
	"caskfilm/media/css"
)

// Sizing is how a width or a height is found.
type Sizing uint8

const (
	// Hug is the size of the content.
	Hug Sizing = iota
	// Fill is the room that the parent has left.
	Fill
	// Exact is some pixels and a part of the parent.
	Exact
)

// Length is a width or a height. It has both pixels and a fraction only on the way from one to the other.
type Length struct {
	Sizing           Sizing
	Pixels, Fraction float64
}

// Pixels returns an exact length.
func Pixels(pixels float64) Length { return Length{Sizing: Exact, Pixels: pixels} }

// Of returns an exact length in a parent of some size.
func (l Length) Of(parent float64) float64 { return max(l.Pixels+l.Fraction*parent, 0) }

var pixelRange, percentRange = limit.Between(0, 1e6), limit.Between(0, 1e4)

func readLength(p *Property, given Value, _ Theme) (Length, error) {
	text := strings.ToLower(strings.TrimSpace(given.String()))
	switch text {
	case "hug", "auto":
		return Length{Sizing: Hug}, nil
	case "fill":
		return Length{Sizing: Fill}, nil
	}
	digits, isPercent := strings.CutSuffix(text, "%")
	number, ok := css.ParseNumber(strings.TrimSuffix(digits, "px"))
	switch {
	case !ok:
		return Length{}, fault.Invalid(`%s cannot be %.80q; use pixels, "hug", "fill" or a part of the parent such as "50%%"`, p.Name, given)
	case isPercent:
		return Length{Sizing: Exact, Fraction: number / 100}, percentRange.CheckNumber(string(p.Name)+" in percent", number)
	}
	return Pixels(number), pixelRange.CheckNumber(string(p.Name), number)
}

func writeLength(l Length) Value {
	percent := Computed(l.Fraction*100).String() + "%"
	switch {
	case l.Sizing == Hug:
		return Text("hug")
	case l.Sizing == Fill:
		return Text("fill")
	case l.Fraction == 0:
		return Number(l.Pixels)
	case l.Pixels == 0:
		return Text(percent)
	}
	return Text(percent + " + " + Computed(l.Pixels).String())
}

var lengthCodec = typed[Length]{
	of: LengthType, read: readLength, write: writeLength,
	blend: func(_ *Property, from, to Length) func(float64) Length {
		if from.Sizing != Exact || to.Sizing != Exact {
			return nil
		}
		return func(progress float64) Length {
			pixels, fraction := lerp(from.Pixels, to.Pixels, progress), lerp(from.Fraction, to.Fraction, progress)
			return Length{Sizing: Exact, Pixels: max(pixels, 0), Fraction: max(fraction, 0)}
		}
	},
}
