package grading

import (
	"image"
	"math"

	"caskfilm/media/colourspace"
	"caskfilm/media/effect"
	"caskfilm/media/scopes"
)

// shift is a grade of few parameters, each as a change from its default.
type shift [tones]float64

// The parameters of a shift. Those before balances are all that a camera's exposure and white balance change.
const (
	exposure = iota
	temperature
	tint
	contrast
	saturation
	gamma
	tones
	balances = contrast
)

func (s shift) adjustment() effect.Adjustment {
	grade := balance(s[temperature], s[tint])
	grade["exposure"], grade["contrast"], grade["saturation"], grade["gamma"] = s[exposure], s[contrast], s[saturation], s[gamma]
	return grade
}

func (s shift) cast() scopes.Cast { return scopes.Cast{Temperature: s[temperature], Tint: s[tint]} }

// plausibility is 1 for a shift that a camera's settings explain, and 0 for one that would turn a lawn into a wall, or day into night.
func (s shift) plausibility() float64 {
	tone := max(math.Abs(s[contrast]), math.Abs(s[saturation]), math.Abs(s[gamma]))
	cast := math.Hypot(s[temperature], s[tint])
	return scopes.Ramp(math.Abs(s[exposure]), 2.6, 2) * scopes.Ramp(cast, 2.4, 1.9) * scopes.Ramp(tone, 0.7, 0.55)
}

// paletteSamples is how many pixels make a palette.
const paletteSamples = 2000

// A palette's cells are finer near grey, where most colours are.
const lumaCells, chromaCells = 14, 17

// palette is how much of a shot has each colour.
type palette [lumaCells * chromaCells * chromaCells]float32

func paletteOf(colours []colourspace.Colour) *palette {
	var p palette
	cell := func(place float32, cells int) (int, [2]float32) {
		place = min(max(place, 0), 0.999) * float32(cells-1)
		part := place - float32(int(place))
		return int(place), [2]float32{1 - part, part}
	}
	spread := func(chroma float32) float32 { return 0.5 + 0.6*chroma/(0.14+max(chroma, -chroma)) }
	for _, c := range colours {
		luma := c.Luma()
		y, yParts := cell(luma, lumaCells)
		u, uParts := cell(spread(c.B-luma), chromaCells)
		v, vParts := cell(spread(c.R-luma), chromaCells)
		for corner := range 8 {
			i, j, k := corner>>2, corner>>1&1, corner&1
			p[((y+i)*chromaCells+u+j)*chromaCells+v+k] += yParts[i] * uParts[j] * vParts[k] / float32(len(colours))
		}
	}
	return &p
}

// likeness is Bhattacharyya's coefficient: 1 for the same colours in the same amounts, and still high if only the amounts differ.
func (p *palette) likeness(other *palette) (sum float64) {
	for i, share := range p {
		if both := share * other[i]; both > 0 {
			sum += math.Sqrt(float64(both))
		}
	}
	return sum
}

// variety is how many cells a palette would fill if it were spread evenly over them.
func (p *palette) variety() float64 {
	var roots float64
	for _, share := range p {
		roots += math.Sqrt(float64(share))
	}
	return roots * roots
}

// matchPalettes returns the shift that gives a shot the most colours in common with a reference, and how far to trust it, from 0 to 1.
func matchPalettes(shot, reference []*image.RGBA) (best shift, trust float64) {
	own, others := scopes.Sample(paletteSamples, shot...), scopes.Sample(paletteSamples, reference...)
	wanted := paletteOf(others)
	score := func(s shift) float64 {
		if s.plausibility() == 0 {
			return 0
		}
		return paletteOf(graded(own, s.adjustment())).likeness(wanted)
	}
	var likeness float64
	for _, start := range []shift{{}, shiftBetween(scopes.Mean(own), scopes.Mean(others))} {
		if found, reached := climb(start, balances, score); reached > likeness {
			best, likeness = found, reached
		}
	}
	// More freedom makes any two shots more alike, so it is only taken where it makes them all but the same.
	const promising, allButSame, worthwhile = 0.7, 0.97, 0.01
	if likeness > promising {
		if found, reached := climb(best, tones, score); reached > max(allButSame, likeness+worthwhile) {
			best, likeness = found, reached
		}
	}
	// Any two dark shots have the same palette.
	lit := scopes.Ramp(float64(min(scopes.Mean(own).Luma(), scopes.Mean(others).Luma())), 0.05, 0.12)
	doubt := (1 - lit) * 0.08
	return best, scopes.Ramp(likeness-doubt, 0.82, 0.9) * best.plausibility()
}

// climb is a compass search along the first few parameters, with ever shorter steps.
func climb(at shift, params int, score func(shift) float64) (shift, float64) {
	const maxTries = 40
	best := score(at)
	for step, tries := 0.32, 0; step > 0.008 && tries < maxTries; tries++ {
		from := at
		for way := range 2 * params {
			next := at
			next[way/2] += step * float64(1-way%2*2)
			if reached := score(next); reached > best {
				at, best = next, reached
			}
		}
		if at == from {
			step /= 2
		}
	}
	return at, best
}

func shiftBetween(from, to colourspace.Colour) shift {
	const darkest = 0.01
	was, wanted := scopes.CastOf(from), scopes.CastOf(to)
	stops := displayGamma * math.Log2(float64(max(to.Luma(), darkest)/max(from.Luma(), darkest)))
	return shift{exposure: stops, temperature: wanted.Temperature - was.Temperature, tint: wanted.Tint - was.Tint}
}

// Alike reports whether two shots have so nearly the same colours that one grade serves both.
func Alike(a, b []*image.RGBA) bool {
	const leastLikeness, mostLevels = 0.95, 5
	own, others := scopes.Sample(paletteSamples, a...), scopes.Sample(paletteSamples, b...)
	return difference(scopes.Mean(own), scopes.Mean(others)) < mostLevels && paletteOf(own).likeness(paletteOf(others)) > leastLikeness
}
