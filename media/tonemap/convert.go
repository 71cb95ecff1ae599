package tonemap

import (
	"slices"

	"caskfilm/media/colourspace"
)

// Convert takes a colour from one space's RGB to another's. HDR is tone-mapped to SDR, and SDR's white is reference white in HDR.
func Convert(c colourspace.RGB, from, to colourspace.Space) colourspace.RGB {
	return Conversion{From: from, To: to, Highlights: from.HDR()}.Function()(c.Colour()).RGB()
}

// Conversion is all that is done to a picture's colours between one space and another.
type Conversion struct {
	From, To colourspace.Space
	// Highlights says that the picture was shot in HDR, so that its SDR form is tone-mapped. Others only reach white.
	Highlights bool
	Grades     []colourspace.Grade
}

// Equal reports whether two conversions do the same.
func (c Conversion) Equal(other Conversion) bool {
	return c.From == other.From && c.To == other.To && c.Highlights == other.Highlights && slices.Equal(c.Grades, other.Grades)
}

// Function returns the conversion from RGB to RGB.
func (c Conversion) Function() func(colourspace.Colour) colourspace.Colour {
	alike := func(a, b colourspace.Space) bool { return a.Transfer == b.Transfer && a.Gamut == b.Gamut }
	if alike(c.From, c.To) && len(c.Grades) == 0 {
		return func(signal colourspace.Colour) colourspace.Colour { return signal }
	}
	grade := c.grading()
	if alike(c.From, colourspace.Rec709) && alike(c.To, colourspace.Rec709) {
		return grade
	}
	lightOf := c.From.ToLinear()
	widen := c.To.Gamut.FromBT709()
	signalOf := c.To.Transfer.FromLinear()
	decode, encode := colourspace.DecodeSDR(), colourspace.EncodeSDR()
	toneMap, expand := c.Highlights && c.From.HDR(), c.Highlights && c.To.HDR()
	return func(signal colourspace.Colour) colourspace.Colour {
		light := lightOf(signal)
		shown := light
		if toneMap {
			shown = rollOff(light)
		}
		result := shown
		if len(c.Grades) > 0 {
			result = restoreWideGamut(decode(grade(encode(shown))), shown)
		}
		if expand {
			result = unroll(result).Times(highlightGain(result, light))
		}
		result = widen.Apply(result)
		if !c.To.HDR() {
			result = result.Clamped()
		}
		return signalOf(result)
	}
}

func (c Conversion) grading() func(colourspace.Colour) colourspace.Colour {
	changes := make([]func(colourspace.Colour) colourspace.Colour, len(c.Grades))
	for i, grade := range c.Grades {
		changes[i] = grade.Function()
	}
	return func(colour colourspace.Colour) colourspace.Colour {
		for _, change := range changes {
			colour = change(colour.Clamped())
		}
		return colour.Clamped()
	}
}

// restoreWideGamut gives back what lay outside BT.709's gamut, where a grade has left the colour at its edge.
// That changes nothing in BT.709.
func restoreWideGamut(graded, original colourspace.Colour) colourspace.Colour {
	const edge = 0.05
	now, then := graded.MaxChannel(), original.MaxChannel()
	if now <= 0 || then <= 0 {
		return graded
	}
	restored := func(is, was float32) float32 {
		if was >= 0 {
			return is
		}
		nearness := min(max(1-is/(edge*now), 0), 1)
		return is + was*nearness*nearness*now/then
	}
	return colourspace.Colour{R: restored(graded.R, original.R), G: restored(graded.G, original.G), B: restored(graded.B, original.B)}
}

// highlightGain returns the gain that gives back what lay above the tone map's peak, where a grade has left it white.
func highlightGain(graded, original colourspace.Colour) float32 {
	const nearlyWhite = 0.9
	whiteness := min(max((graded.MaxChannel()-nearlyWhite)/(1-nearlyWhite), 0), 1)
	return 1 + max(original.MaxChannel()/colourspace.Peak-1, 0)*whiteness
}
