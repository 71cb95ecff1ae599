package grading

import (
	"cmp"
	"image"
	"slices"

	"caskfilm/media/colourspace"
	"caskfilm/media/effect"
	"caskfilm/media/scopes"
)

// matchHistograms fits a whole grade to two shots of the same things that cannot be aligned, such as a crowd or falling confetti.
// So much freedom makes any two plain shots alike. It is believed only of many colours, and where it makes them all but the same.
func matchHistograms(shot, reference []*image.RGBA) (grade effect.Adjustment, found bool) {
	const samples, leastVariety, allButSame = 4000, 300, 0.9
	own, others := scopes.Sample(samples, shot...), scopes.Sample(samples, reference...)
	wanted := paletteOf(scopes.Sample(lightSamples, reference...))
	if min(paletteOf(own).variety(), wanted.variety()) < leastVariety {
		return nil, false
	}
	// Each round starts nearer, and so pairs the colours better.
	for range 2 {
		var pairs []pair
		for i, moved := range transported(graded(own, grade), others) {
			pairs = append(pairs, pair{shot: own[i], reference: moved, weight: 1})
		}
		grade = fitting{pairs: thinned(pairs)}.simplest()
	}
	// So many colours take many samples to compare.
	return grade, paletteOf(graded(scopes.Sample(lightSamples, shot...), grade)).likeness(wanted) > allButSame
}

// axes are directions through the colours, of length 1: the channels, and then brightness and two of hue.
var axes = []colourspace.Colour{
	{R: 1}, {G: 1}, {B: 1},
	{R: 0.5774, G: 0.5774, B: 0.5774}, {R: 0.7071, B: -0.7071}, {R: 0.4082, G: -0.8165, B: 0.4082},
}

// transported moves colours, in place, to be spread as some others are, by matching their histograms along one axis after another.
func transported(colours, others []colourspace.Colour) []colourspace.Colour {
	order := make([]int, len(colours))
	for i := range order {
		order[i] = i
	}
	for _, axis := range axes {
		along := func(c colourspace.Colour) float32 { return c.R*axis.R + c.G*axis.G + c.B*axis.B }
		wanted := scopes.LevelsOf(others, along)
		slices.SortFunc(order, func(a, b int) int { return cmp.Compare(along(colours[a]), along(colours[b])) })
		for rank, i := range order {
			level := float32(wanted.Quantile((float64(rank) + 0.5) / float64(len(order))))
			colours[i] = colours[i].Plus(axis.Times(level - along(colours[i])))
		}
	}
	return colours
}
