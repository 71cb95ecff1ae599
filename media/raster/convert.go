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

// yuvFunction returns the conversion from YUV to YUV.
func (c conversion) yuvFunction() func(y, u, v float32) kernel.YUV {
	decoding := c.from.Matrix.encoding().inverse()
	encoding := c.to.Matrix.encoding()
	convert := c.function()
	return func(y, u, v float32) kernel.YUV {
		return encoding.toYUV(convert(decoding.apply(Colour{R: y - Black, G: u - Grey, B: v - Grey})))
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
	lightOf := c.from.toLinear()
	widen := toBT709[c.to.Gamut].inverse()
	target := transfers[c.to.Transfer]()
	sdr := transfers[SDR]()
	toneMap, expand := c.highlights && c.from.HDR(), c.highlights && c.to.HDR()
	return func(signal Colour) Colour {
		light := lightOf(signal)
		shown := light
		if toneMap {
			shown = applyToneMap(light)
		}
		result := shown
		if len(c.grades) > 0 {
			result = restoreWideGamut(sdr.decode.apply(grade(sdr.encode.apply(shown))), shown)
		}
		if expand {
			result = inverseToneMap(result).times(highlightGain(result, light))
		}
		result = widen.apply(result)
		if !c.to.HDR() {
			result = result.Clamped()
		}
		return target.fromLinear(result)
	}
}

func (c conversion) grading() func(Colour) Colour {
	changes := make([]func(Colour) Colour, len(c.grades))
	for i, grade := range c.grades {
		changes[i] = grade.Function()
	}
	return func(colour Colour) Colour {
		for _, change := range changes {
			colour = change(colour.Clamped())
		}
		return colour.Clamped()
	}
}

// restoreWideGamut gives back what lay outside BT.709's gamut, where a grade has left the colour at its edge.
// That changes nothing in BT.709.
func restoreWideGamut(graded, original Colour) Colour {
	const edge = 0.05
	now, then := graded.maxChannel(), original.maxChannel()
	if now <= 0 || then <= 0 {
		return graded
	}
	restored := func(is, was float32) float32 {
		if was >= 0 {
			return is
		}
		nearness := clampUnit(1 - is/(edge*now))
		return is + was*nearness*nearness*now/then
	}
	return Colour{R: restored(graded.R, original.R), G: restored(graded.G, original.G), B: restored(graded.B, original.B)}
}

// highlightGain returns the gain that gives back what lay above the tone map's peak, where a grade has left it white.
func highlightGain(graded, original Colour) float32 {
	const nearlyWhite = 0.9
	return 1 + max(original.maxChannel()/peak-1, 0)*clampUnit((graded.maxChannel()-nearlyWhite)/(1-nearlyWhite))
}
