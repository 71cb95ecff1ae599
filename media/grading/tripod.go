package grading

import (
	"image"
	"math"
	"slices"

	"caskfilm/media/colourspace"
	"caskfilm/media/scopes"
)

// tripodPairs pairs the same places in two frames from a camera that has not moved. It serves where there is too little detail
// to align by, as on a road or a wall, and goes by how the light falls across the picture.
func tripodPairs(shot, reference []*image.RGBA) (pairs []pair) {
	const mostUnexplained = 0.4
	least := mostUnexplained
	others := framesOf(reference)
	for _, own := range framesOf(shot) {
		for _, other := range others {
			a, b := own.at(octave), other.at(octave)
			if a.size != b.size {
				continue
			}
			if left := unexplainedShading(a.colours, b.colours); left < least {
				least, pairs = left, nil
				for i := range a.colours {
					pairs = append(pairs, pair{shot: a.colours[i], reference: b.colours[i], weight: 1})
				}
			}
		}
	}
	return thinned(pairs)
}

// unexplainedShading is how much the ratio of two pictures varies, over how much each does. It is near 0 if only a gain parts them.
func unexplainedShading(a, b []colourspace.Colour) float64 {
	// Blank pictures have no shading to tell them by.
	const faint = 0.01
	stops := func(c colourspace.Colour) float32 { return float32(math.Log2(float64(max(c.Luma(), faint)))) }
	spread := func(value func(i int) float32) float64 {
		values := make(scopes.Levels, len(a))
		for i := range values {
			values[i] = value(i)
		}
		slices.Sort(values)
		return values.Quantile(0.75) - values.Quantile(0.25)
	}
	own, other := spread(func(i int) float32 { return stops(a[i]) }), spread(func(i int) float32 { return stops(b[i]) })
	return (spread(func(i int) float32 { return stops(a[i]) - stops(b[i]) }) + faint) / min(own, other)
}
