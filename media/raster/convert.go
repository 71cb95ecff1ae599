package raster

import (
	"slices"

	"caskfilm/media/raster/kernel"
)

// Grade changes colours of [Rec709], each by itself. Grades are compared with ==, and equal ones do the same.
type Grade interface {
	// Function returns the change. It is given colours from 0 to 1.
	Function() func(Colour) Colour
}

// Convert takes a colour from one space's RGB to another's. HDR is tone-mapped to SDR, and SDR's white is reference white in HDR.
func Convert(c RGB, from, to Space) RGB {
	return conversion{from: from, to: to, highlights: from.HDR()}.function()(c.Colour()).RGB()
}

// conversion is all that is done to a picture's colours between one space and another.
type conversion struct {
	from, to Space
	// highlights says that the picture was shot in HDR, so that its SDR form is tone-mapped. Others only reach white.
	highlights bool
	grades     []Grade
}

func (c conversion) equal(other conversion) bool {
	return c.from == other.from && c.to == other.to && c.highlights == other.highlights && slices.Equal(c.grades, other.grades)
}

// spacing is finer for HDR, where a level of colour stands for much more than it does in SDR.
func (c conversion) spacing() kernel.Spacing {
	if c.from.HDR() {
		return kernel.Fine
	}
	return kernel.Coarse
}

// coded returns the conversion from YUV to YUV.
func (c conversion) coded() func(y, u, v float32) kernel.YUV {
	decoding, encoding, convert := c.from.Matrix.encoding().inverse(), c.to.Matrix.encoding(), c.function()
	return func(y, u, v float32) kernel.YUV {
		return encoding.coded(convert(decoding.of(Colour{R: y - Black, G: u - Grey, B: v - Grey})))
	}
}

// function returns the conversion from RGB to RGB.
func (c conversion) function() func(Colour) Colour {
	alike := func(a, b Space) bool { return a.Transfer == b.Transfer && a.Gamut == b.Gamut }
	if alike(c.from, c.to) && len(c.grades) == 0 {
		return func(signal Colour) Colour { return signal }
	}
	grade := c.grading()
	if alike(c.from, Rec709) && alike(c.to, Rec709) {
		return grade
	}
	lightOf, widen, target, sdr := c.from.light(), toBT709[c.to.Gamut].inverse(), displays[c.to.Transfer](), displays[SDR]()
	toneMap, expand := c.highlights && c.from.HDR(), c.highlights && c.to.HDR()
	return func(signal Colour) Colour {
		light := lightOf(signal)
		shown := light
		if toneMap {
			shown = toneMapped(light)
		}
		result := shown
		if len(c.grades) > 0 {
			result = keepWide(sdr.decode.of(grade(sdr.encode.of(shown))), shown)
		}
		if expand {
			result = expanded(result).times(keepBright(result, light))
		}
		if result = widen.of(result); !c.to.HDR() {
			result = result.Clipped()
		}
		return target.signal(result)
	}
}

func (c conversion) grading() func(Colour) Colour {
	changes := make([]func(Colour) Colour, len(c.grades))
	for i, grade := range c.grades {
		changes[i] = grade.Function()
	}
	return func(colour Colour) Colour {
		for _, change := range changes {
			colour = change(colour.Clipped())
		}
		return colour.Clipped()
	}
}

// keepWide gives back what lay outside BT.709's gamut, where a grade has left the colour at its edge. That changes nothing in BT.709.
func keepWide(graded, original Colour) Colour {
	const edge = 0.05
	now, then := graded.brightest(), original.brightest()
	if now <= 0 || then <= 0 {
		return graded
	}
	restored := func(is, was float32) float32 {
		if was >= 0 {
			return is
		}
		nearness := unit(1 - is/(edge*now))
		return is + was*nearness*nearness*now/then
	}
	return Colour{R: restored(graded.R, original.R), G: restored(graded.G, original.G), B: restored(graded.B, original.B)}
}

// keepBright returns the gain that gives back what lay above the tone map's peak, where a grade has left it white.
func keepBright(graded, original Colour) float32 {
	const nearlyWhite = 0.9
	return 1 + max(original.brightest()/peak-1, 0)*unit((graded.brightest()-nearlyWhite)/(1-nearlyWhite))
}
