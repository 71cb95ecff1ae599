package grading

import (
	"image"
	"math"

	"caskfilm/media/colourspace"
	"caskfilm/media/scopes"
)

// VisibleJump is the least [Jump] that is noticed at a cut.
const VisibleJump = 6

// Jump is how many 8-bit levels the colour changes by at a cut, leaving out what is only a change of subject.
func Jump(before, after *image.RGBA) float64 {
	from, to := []*image.RGBA{before}, []*image.RGBA{after}
	if fit := (fitting{pairs: findPairs(from, to)}); len(fit.pairs) > 0 {
		if grade := fit.improved(fit.improved(nil, models[0]), models[1]); fit.meanError(grade) < unexplained {
			var levels float64
			change := Look(grade.Function())
			for _, p := range fit.pairs {
				levels += p.weight * difference(p.shot, change.apply(p.shot))
			}
			return levels
		}
	}
	// Other things are rightly brighter or darker, so only a cast counts. Between two places, it must be a gross one.
	const leastInOnePlace, leastBetweenPlaces = 0.45, 1.2
	var cast scopes.Cast
	if found, trust := matchPalettes(from, to); trust > 0.8 && found.cast().Distance(cast) > leastInOnePlace {
		cast = found.cast()
	} else {
		a, b := lightOf(scopes.Sample(lightSamples, before)), lightOf(scopes.Sample(lightSamples, after))
		if min(a.cast.Confidence*a.daylight, b.cast.Confidence*b.daylight) > 0.8 && a.cast.Distance(b.cast) > leastBetweenPlaces {
			cast = scopes.Cast{Temperature: b.cast.Temperature - a.cast.Temperature, Tint: b.cast.Tint - a.cast.Tint}
		}
	}
	mean := scopes.Mean(scopes.Sample(paletteSamples, before))
	return difference(mean, balance(cast.Temperature, cast.Tint).Function()(mean))
}

// difference is that of the channel which differs most, in levels.
func difference(a, b colourspace.Colour) float64 {
	return 255 * max(math.Abs(float64(a.R-b.R)), math.Abs(float64(a.G-b.G)), math.Abs(float64(a.B-b.B)))
}
