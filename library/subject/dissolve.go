package subject

import (
	"math"
	"slices"

	"caskfilm/media/anim"
	"caskfilm/media/mediatime"
)

// dissolveReach is how many frames of activity on each side of a dissolve's middle are compared.
const dissolveReach = 3

// dissolving says how far apart two pictures are, in levels, if a third is about an even mix of them and they are of different things.
// Otherwise it is 0: a small move, a change of light and a fade all leave two pictures that are alike but for their contrast.
func dissolving(before, middle, after plane) float32 {
	const leastContrast, mostAlike, leastPart, mostLeftOver = 8, 0.7, 0.35, 0.3
	a, m, b := before.centred(), middle.centred(), after.centred()
	aa, ab, bb := meanProduct(a, a), meanProduct(a, b), meanProduct(b, b)
	if min(aa, bb) < leastContrast*leastContrast || ab > mostAlike*math.Sqrt(aa*bb) {
		return 0
	}
	for i := range a {
		m[i], b[i] = m[i]-a[i], b[i]-a[i]
	}
	change := meanProduct(b, b)
	part := meanProduct(m, b) / change
	if leftOver := meanProduct(m, m) - part*part*change; min(part, 1-part) < leastPart || leftOver > mostLeftOver*mostLeftOver*change/4 {
		return 0
	}
	return float32(math.Sqrt(change))
}

// centred returns the levels less their mean.
func (p plane) centred() []float32 {
	var sum float32
	for _, level := range p.levels {
		sum += level
	}
	levels := slices.Clone(p.levels)
	for i := range levels {
		levels[i] -= sum / float32(len(levels))
	}
	return levels
}

func meanProduct(a, b []float32) (mean float64) {
	for i := range a {
		mean += float64(a[i]*b[i]) / float64(len(a))
	}
	return mean
}

// dissolves lists the middle of each, in order.
func (s Study) dissolves() (middles []mediatime.Ticks) {
	const around = 2 * dissolveReach
	for i, frame := range s.Activity {
		stronger := func(other Activity) bool { return other.Dissolving > frame.Dissolving }
		if frame.Dissolving > 0 && !slices.ContainsFunc(s.Activity[max(i-around, 0):min(i+around+1, len(s.Activity))], stronger) {
			middles = append(middles, frame.At)
		}
	}
	return middles
}

// glide turns a path's jump at a dissolve into a move, which the dissolve hides.
func glide(path anim.Keys, middle mediatime.Ticks) anim.Keys {
	const half = mediatime.Second / 2
	i, found := anim.Find(path, middle)
	if !found || i == 0 {
		return path
	}
	from, to := anim.Key{Time: max(middle-half, path[i-1].Time), Value: path[i-1].Value, Easing: anim.EaseInOut}, path[i]
	if to.Time += half; i+1 < len(path) {
		to.Time = min(to.Time, path[i+1].Time-1)
	}
	return anim.Splice(path, from.Time, to.Time, from, to)
}
