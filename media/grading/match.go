package grading

import (
	"image"
	"math"

	"caskfilm/media/colourspace"
	"caskfilm/media/effect"
	"caskfilm/media/scopes"
)

// Version changes whenever the same frames would be matched differently.
const Version = 2

// Shot is a few small frames from across a shot, as they are where its correction goes.
type Shot struct {
	Frames []*image.RGBA
	// Look is what is then done to them for style, if anything.
	Look Look
}

// Look changes colours. A nil one leaves them.
type Look func(colourspace.Colour) colourspace.Colour

func (look Look) apply(c colourspace.Colour) colourspace.Colour {
	if look == nil {
		return c
	}
	return look(c).Clamped()
}

// Basis says what two shots have in common, and so how far a match can go.
type Basis string

const (
	// SameScene shots show some of the same things, whose colours are compared spot by spot.
	SameScene Basis = "scene"
	// SamePalette shots have about the same colours once one is corrected, as two angles in one place do.
	SamePalette Basis = "palette"
	// Unrelated shots can only be brought nearer in the colour of their greys and the level of their whites.
	Unrelated Basis = "light"
)

// Match returns the grade that makes a shot most like a reference, when each has been through its look.
func Match(shot, reference Shot) (effect.Adjustment, Basis) {
	spots := findPairs(shot.Frames, reference.Frames)
	if len(spots) == 0 {
		spots = tripodPairs(shot.Frames, reference.Frames)
	}
	if len(spots) > 0 {
		fit := fittingThrough(spots, shot.Look, reference.Look)
		if grade := tidy(fit.simplest()); fit.meanError(grade) < unexplained {
			return grade, SameScene
		}
	}
	grade, basis := matchUnaligned(shot.Frames, reference.Frames)
	if shot.Look == nil && reference.Look == nil {
		return tidy(grade), basis
	}
	// The one grade must also make up the difference between the looks.
	colours := scopes.Sample(paletteSamples, shot.Frames...)
	var pairs []pair
	for i, corrected := range graded(colours, grade) {
		pairs = append(pairs, pair{shot: colours[i], reference: corrected, weight: 1})
	}
	return tidy(fittingThrough(thinned(pairs), shot.Look, reference.Look).simplest()), basis
}

// unexplained is the error, in levels, that no grade takes out of two pictures which share only an outline or a logo.
const unexplained = 9

func matchUnaligned(shot, reference []*image.RGBA) (effect.Adjustment, Basis) {
	if grade, found := matchHistograms(shot, reference); found {
		return grade, SamePalette
	}
	byPalette, trust := matchPalettes(shot, reference)
	grade := matchLight(lightOf(scopes.Sample(lightSamples, shot...)), lightOf(scopes.Sample(lightSamples, reference...)))
	for i := range grade {
		grade[i] += (byPalette[i] - grade[i]) * trust
	}
	if trust > 0.5 {
		return grade.adjustment(), SamePalette
	}
	return grade.adjustment(), Unrelated
}

// matchLight goes only as far as both shots give grounds for.
func matchLight(own, wanted light) shift {
	// A reference's cast beyond this is more likely its weather than its style. Exposure that is right moves by no more than leeway.
	const maxCast, leeway = 0.4, 0.12
	daylight := own.daylight * wanted.daylight
	sure := min(own.cast.Confidence, wanted.cast.Confidence) * daylight
	kept := min(maxCast/wanted.cast.Distance(scopes.Cast{}), 1)
	// A shot is darker, and not just of darker things, only as far as both its whites and its middle are.
	whites, middles := math.Log2(wanted.white/own.white), math.Log2(max(wanted.median, 0.01)/max(own.median, 0.01))
	stops := displayGamma * (max(min(whites, middles), 0) + min(max(whites, middles), 0))
	suspicion := sure * scopes.Ramp(own.cast.Distance(wanted.cast), 0.3, 0.6)
	return shift{
		exposure:    daylight * min(max(stops, -leeway), leeway+displayGamma*math.Log2(own.neededGain(suspicion))),
		temperature: sure * (kept*wanted.cast.Temperature - own.cast.Temperature),
		tint:        sure * (kept*wanted.cast.Tint - own.cast.Tint),
	}
}
