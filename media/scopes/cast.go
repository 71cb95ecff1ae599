package scopes

import (
	"math"

	"caskfilm/media/colourspace"
)

// Cast is the colour of what should be grey, in the units of a grade. A grade of the opposite temperature and tint takes it out.
type Cast struct {
	Temperature float64 `json:"temperature"`
	Tint        float64 `json:"tint"`
	// Confidence is 0 where nothing in the picture seems to be white or grey, and 1 where much does.
	Confidence float64 `json:"confidence"`
}

// CastOf returns the cast that turns grey into a colour.
func CastOf(c colourspace.Colour) Cast {
	log := func(level float32) float64 { return math.Log2(max(float64(level), 1.0/255)) }
	r, g, b := log(c.R), log(c.G), log(c.B)
	return Cast{Temperature: 2 * (r - b), Tint: 2 * (r + b - 2*g)}
}

// Distance is how unlike two casts look. A step of tint is seen less than one of temperature.
func (c Cast) Distance(other Cast) float64 {
	return math.Hypot(c.Temperature-other.Temperature, (c.Tint-other.Tint)*tintWeight)
}

const tintWeight = 0.6

// bands is how many ranges of brightness are searched for grey.
const bands = 6

// greyCandidate is the pixels of one band that have about one cast.
type greyCandidate struct {
	Cast
	band int
	// share is of the band's pixels.
	share float64
}

// FindCast looks for the colour of the light. Surfaces of one colour have a narrow range of brightness,
// but white, grey and the gleam on anything share the light's colour from the shadows up to the highlights.
func FindCast(colours []colourspace.Colour) Cast {
	candidates := greyCandidates(colours)
	var best Cast
	var bestScore float64
	for _, candidate := range candidates {
		if candidate.share < 0.02 {
			continue
		}
		cast := candidate.Cast
		for range 3 {
			cast = centreOfGreys(candidates, cast)
		}
		if score := cast.Confidence * likelihood(cast); score > bestScore {
			best, bestScore = cast, score
		}
	}
	// Where the brightest things are white already, a colour lower down is more likely the scene's own.
	highlights := CastOf(peaks(colours))
	if highlights.Distance(Cast{}) < best.Distance(Cast{})/3 {
		bestScore *= 0.7
	}
	best.Confidence = Ramp(bestScore, 0.25, 0.45)
	// Strong reds, greens and blues show how far the light takes each channel, as a white thing would.
	if colourful := Colourfulness(colours); colourful > best.Confidence {
		best = highlights
		best.Confidence = colourful
	}
	return best
}

// peaks returns the level that each channel reaches.
func peaks(colours []colourspace.Colour) colourspace.Colour {
	var top colourspace.RGB
	for i := range top {
		top[i] = float32(LevelsOf(colours, func(c colourspace.Colour) float32 { return c.RGB()[i] }).Quantile(0.99))
	}
	return top.Colour()
}

// Colourfulness is 1 for a picture that has strong red, strong green and strong blue, and 0 for one that lacks any of them.
func Colourfulness(colours []colourspace.Colour) float64 {
	const lead = 0.5
	top := peaks(colours)
	var counts [3]int
	for _, c := range colours {
		levels := colourspace.RGB{c.R / top.R, c.G / top.G, c.B / top.B}
		for i, level := range levels {
			if level-max(levels[(i+1)%3], levels[(i+2)%3]) > lead {
				counts[i]++
			}
		}
	}
	// Coloured lamps take one channel much further than another.
	white := Ramp(CastOf(top).Distance(Cast{}), 2.4, 1.9)
	return white * Ramp(float64(min(counts[0], counts[1], counts[2]))/float64(len(colours)), 0.005, 0.015)
}

// likelihood favours the casts that lamps, skies and a wrong white balance give over the colours of leaves, skin and flowers.
func likelihood(c Cast) float64 {
	const usualTint = 1.0
	usualTemperature := 1.5
	if c.Temperature > 0 { // lamps are further from daylight than shade is
		usualTemperature = 2.6
	}
	return math.Exp(-(math.Pow(c.Temperature/usualTemperature, 2) + math.Pow(c.Tint/usualTint, 2)) / 2)
}

func greyCandidates(colours []colourspace.Colour) (candidates []greyCandidate) {
	const darkest, clipped, step = 0.06, 0.985, 0.08
	var usable []colourspace.Colour
	for _, c := range colours {
		if c.Luma() > darkest && c.MaxChannel() < clipped {
			usable = append(usable, c)
		}
	}
	if len(usable) == 0 {
		return nil
	}
	white := LevelsOf(usable, colourspace.Colour.Luma).Quantile(0.995)
	places := map[[3]int]int{}
	var counts [bands]float64
	for _, c := range usable {
		cast, band := CastOf(c), min(int(float64(c.Luma())/white*bands), bands-1)
		key := [3]int{band, int(math.Round(cast.Temperature / step)), int(math.Round(cast.Tint * tintWeight / step))}
		i, found := places[key]
		if !found {
			i, places[key] = len(candidates), len(candidates)
			candidates = append(candidates, greyCandidate{band: band})
		}
		candidates[i].Temperature += cast.Temperature
		candidates[i].Tint += cast.Tint
		candidates[i].share++
		counts[band]++
	}
	for i := range candidates {
		c := &candidates[i]
		c.Temperature, c.Tint = c.Temperature/c.share, c.Tint/c.share
		c.share /= max(counts[c.band], 0.01*float64(len(usable))) // a few stray pixels do not speak for a band
	}
	return candidates
}

// centreOfGreys moves a cast to the middle of the candidates near it. Its confidence is how many of each band those are.
func centreOfGreys(candidates []greyCandidate, near Cast) (centre Cast) {
	const reach = 0.3
	weights := [bands]float64{0.04, 0.1, 0.14, 0.17, 0.2, 0.35}
	var shares [bands]float64
	var total float64
	for _, c := range candidates {
		if math.Abs(c.Temperature-near.Temperature) >= reach {
			continue
		}
		closeness := Ramp(c.Distance(near), reach, 0)
		shares[c.band] += closeness * c.share
		weight := closeness * c.share * weights[c.band]
		centre.Temperature += weight * c.Temperature
		centre.Tint += weight * c.Tint
		total += weight
	}
	centre.Temperature, centre.Tint = centre.Temperature/total, centre.Tint/total
	for band, share := range shares {
		centre.Confidence += weights[band] * math.Sqrt(share)
	}
	return centre
}
