// Package grading works out a grade from pictures: one that corrects a shot by itself, and one that matches it to another.
package grading

import (
	"image"
	"math"

	"caskfilm/media/colourspace"
	"caskfilm/media/effect"
	"caskfilm/media/scopes"
)

// displayGamma is how many stops of light there are to a doubling of levels.
const displayGamma = 2.4

// light is how a shot is lit and exposed, as far as that can be told from the shot alone.
type light struct {
	cast scopes.Cast
	// black is of the darkest channel, median of luma, and white of the brightest channel.
	black, median, white float64
	// clipped is the share of the picture that has a channel at full, and blown the share that is white.
	clipped, blown float64
	// varied is 0 for a wall or a card, which has no black or white of its own to go by, and 1 for most shots.
	varied float64
	// daylight is 0 where darkness is the subject, as at night or on a stage, and 1 in any other shot.
	daylight float64
}

// lightSamples are enough pixels to find a small highlight.
const lightSamples = 20000

func lightOf(colours []colourspace.Colour) light {
	darkest := scopes.LevelsOf(colours, func(c colourspace.Colour) float32 { return min(c.R, c.G, c.B) })
	luma, brightest := scopes.LevelsOf(colours, colourspace.Colour.Luma), scopes.LevelsOf(colours, colourspace.Colour.MaxChannel)
	l := light{
		cast:  scopes.FindCast(colours),
		black: darkest.Quantile(0.005), median: luma.Quantile(0.5), white: max(brightest.Quantile(0.997), 0.01),
		clipped: 1 - brightest.ShareBelow(0.98), blown: 1 - luma.ShareBelow(0.95),
		varied: scopes.Ramp(luma.Quantile(0.02)/max(luma.Quantile(0.98), 0.01), 0.65, 0.45),
	}
	// Too little exposure darkens the highlights as well. A night keeps its lamps, dusk is dark and blue, and candlelight dark and orange.
	warmth := scopes.CastOf(scopes.Mean(colours)).Temperature
	dusk := max(
		scopes.Ramp(l.median, 0.28, 0.2)*scopes.Ramp(warmth, -0.2, -0.45),
		scopes.Ramp(l.median, 0.45, 0.35)*scopes.Ramp(warmth, -1.1, -1.6),
		scopes.Ramp(l.median, 0.34, 0.27)*scopes.Ramp(warmth, 1.1, 1.45),
	)
	lowKey := 1 - scopes.Ramp(l.median/l.white, 0.17, 0.27)*(1-dusk)
	l.daylight = scopes.Ramp(l.median, 0.08, 0.15) * (1 - lowKey*(1-scopes.Colourfulness(colours)))
	return l
}

// Auto returns the grade that takes out a shot's cast, and mends its exposure and its blacks. Each is left alone where it is near enough.
func Auto(frames []*image.RGBA) effect.Adjustment {
	colours := scopes.Sample(lightSamples, frames...)
	l := lightOf(colours)
	strength := l.cast.Confidence * l.daylight * scopes.Ramp(l.cast.Distance(scopes.Cast{}), 0.15, 0.35)
	strength *= 1 - allBlue(colours, l.cast)
	grade := balance(-strength*l.cast.Temperature, -strength*l.cast.Tint)
	if l.clipped > 0.002 && strength > 0.1 {
		grade["recovery"] = 1
	}
	balanced := lightOf(graded(colours, grade))
	gain := math.Pow(balanced.neededGain(strength), l.daylight)
	grade["exposure"] = displayGamma * math.Log2(gain)

	const wantedBlack, maxDrop = 0.08, 0.15
	black := balanced.black * gain
	grade["lift"] = -min((black-wantedBlack)/(1-wantedBlack), maxDrop) * scopes.Ramp(black, 0.15, 0.27) * balanced.varied
	// What is blown out cannot come back, but the rest can come down. A white page is meant as it is.
	overexposed := scopes.Ramp(l.blown, 0.02, 0.1) * scopes.Ramp(l.clipped, 0.14, 0.3) * scopes.Ramp(l.median, 0.56, 0.7)
	overexposed *= scopes.Ramp(l.median, 0.99, 0.96)
	// This curve is about a stop down up to the middle, and then rises to leave white where it is.
	grade["shadows"], grade["highlights"] = -0.2*overexposed, -overexposed
	return tidy(grade)
}

// allBlue is 1 for sea, sky or storm clouds. A place under blue light has skin, wood or leaves in it, which are warmer than its greys.
func allBlue(colours []colourspace.Colour, cast scopes.Cast) float64 {
	const darkest, warmer = 0.1, 0.45
	var warm float64
	for _, c := range colours {
		if c.Luma() > darkest && scopes.CastOf(c).Temperature > max(cast.Temperature+warmer, cast.Temperature/2) {
			warm++
		}
	}
	return scopes.Ramp(cast.Temperature, 0, -0.3) * scopes.Ramp(warm/float64(len(colours)), 0.02, 0.005)
}

// neededGain is what brings dull whites up. They may be duller where the rest is bright, and less dull where the shot is known to be off.
func (l light) neededGain(suspicion float64) float64 {
	const wantedWhite, maxGain = 0.985, 2
	// Leaves or skin, with nothing white among them, belong no higher than mid grey, unless even the brightest of them is dull.
	brightestMedian := 0.42 + 0.3*max(l.cast.Confidence, 0.7*scopes.Ramp(l.white, 0.74, 0.67))
	goodWhite := 0.82 + max(0.06*scopes.Ramp(l.median, 0.36, 0.26), 0.13*suspicion)
	gain := max(min(wantedWhite/l.white, brightestMedian/max(l.median, 0.01), maxGain), 1)
	return math.Pow(gain, scopes.Ramp(l.white, goodWhite, goodWhite-0.08)*max(l.varied, scopes.Ramp(l.median, 0.4, 0.25)))
}

// balance returns a grade of a temperature and a tint. What is beyond their range is left to the channels' gains.
func balance(temperature, tint float64) effect.Adjustment {
	grade := effect.Adjustment{"temperature": min(max(temperature, -1), 1), "tint": min(max(tint, -1), 1)}
	warm, magenta := temperature-grade["temperature"], tint-grade["tint"]
	grade["red_gain"], grade["blue_gain"] = math.Exp2((magenta+warm)/4)-1, math.Exp2((magenta-warm)/4)-1
	return grade
}

func graded(colours []colourspace.Colour, grade effect.Adjustment) []colourspace.Colour {
	change, changed := grade.Function(), make([]colourspace.Colour, len(colours))
	for i, c := range colours {
		changed[i] = change(c).Clamped()
	}
	return changed
}

// tidy rounds a grade to numbers that can be read, and leaves out what does nothing.
func tidy(grade effect.Adjustment) effect.Adjustment {
	tidied := effect.Adjustment{}
	for name, change := range grade {
		if math.Abs(change) >= 0.002 {
			tidied[name] = math.Round(change*1000) / 1000
		}
	}
	return tidied
}
