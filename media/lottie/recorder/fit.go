package recorder

import (
	"math"
	"sort"

	"caskfilm/internal/lists"
	"caskfilm/media/lottie"
)

// At each frame, a fitted property puts things within pixelTolerance of their place, and colours within levelTolerance of theirs.
const (
	pixelTolerance = 0.1
	levelTolerance = 1.0 / 255
)

// key holds its value until the next, unless it has an easing.
type key struct {
	frame  int
	value  []float64
	easing *easing
}

// easing is the heights of a Bézier's handles at a third and two thirds of the time, where it is a cubic polynomial of time.
type easing [2]float64

// weights returns how much each handle, and the end, count at some share of the time.
func weights(t float64) (first, second, end float64) {
	return 3 * (1 - t) * (1 - t) * t, 3 * (1 - t) * t * t, t * t * t
}

// fit returns keys that keep within a tolerance of a channel at every frame.
func fit(c channel, tolerance float64) []key {
	samples := c.samples
	keys := []key{{frame: samples[0].frame, value: samples[0].value}}
	if c.isAlways(samples[0].value, tolerance/2) {
		return keys
	}
	for i := 1; i < len(samples); i++ {
		if c.jumpsAt(i) {
			keys = append(keys, key{frame: samples[i].frame, value: samples[i].value})
			continue
		}
		from, start := i-1, samples[i].frame-1
		for c.followsOn(i+1) && !c.jumpsAt(i+1) {
			i++
		}
		if keys[len(keys)-1].frame != start {
			keys = append(keys, key{frame: start, value: samples[from].value})
		}
		for move := samples[from : i+1]; len(move) > 1; {
			end, curve := longestFit(move, tolerance)
			keys[len(keys)-1].easing = &curve
			keys = append(keys, key{frame: move[end].frame, value: move[end].value})
			move = move[end:]
		}
	}
	return keys
}

// followsOn reports whether a sample comes straight after the one before, with no cut.
func (c channel) followsOn(i int) bool {
	return i < len(c.samples) && !c.samples[i].cut && c.samples[i].frame == c.samples[i-1].frame+1
}

// jumpsAt reports whether the step to a sample is a cut, or dwarfs those beside it. A player must show nothing half way through one.
func (c channel) jumpsAt(i int) bool {
	const dwarfs = 5
	step := func(i int) float64 { return distance(c.samples[i-1].value, c.samples[i].value) }
	beside := 0.0
	if i > 1 && c.followsOn(i) && !c.samples[i-1].cut {
		beside = step(i - 1)
	}
	if c.followsOn(i + 1) {
		beside = max(beside, step(i+1))
	}
	return c.samples[i].cut || step(i) > dwarfs*beside
}

// longestFit finds how far one easing follows a move, by doubling and then halving.
func longestFit(move []sample, tolerance float64) (end int, curve easing) {
	end, curve = 1, firstStep(move)
	reaches := func(to int) bool {
		found, fits := fitEasing(move[:to+1], tolerance)
		if fits && to > end {
			end, curve = to, found
		}
		return fits
	}
	for last := len(move) - 1; end < last; {
		if from, to := end, min(2*end, last); !reaches(to) {
			sort.Search(to-from-1, func(i int) bool { return !reaches(from + 1 + i) })
			break
		}
	}
	return end, curve
}

// firstStep bends a move's first frame as the parabola through three samples does, but never so far as to overshoot.
func firstStep(move []sample) easing {
	bend := 0.0
	if len(move) > 2 {
		bend = min(max(progressOf(move[2].value, move[0].value, move[1].value)/2-1, -1), 1)
	}
	return easing{(1 - bend) / 3, (2 - bend) / 3}
}

// fitEasing finds by least squares the easing that best follows samples of neighbouring frames, from the first to the last.
func fitEasing(move []sample, tolerance float64) (curve easing, fits bool) {
	from, to, frames := move[0].value, move[len(move)-1].value, float64(len(move)-1)
	// A slight pull towards a straight line settles what too few samples leave open.
	const pull = 1e-6
	aa, ab, bb, ap, bp := pull, 0.0, pull, pull/3, pull*2/3
	for i, s := range move {
		a, b, end := weights(float64(i) / frames)
		progress := progressOf(s.value, from, to) - end
		aa, ab, bb = aa+a*a, ab+a*b, bb+b*b
		ap, bp = ap+a*progress, bp+b*progress
	}
	determinant := aa*bb - ab*ab
	curve = easing{round((ap*bb-bp*ab)/determinant, 4), round((bp*aa-ap*ab)/determinant, 4)}
	// A wilder curve would magnify the rounding of its ends.
	const maxHandle = 2
	if !(math.Abs(curve[0]-0.5) <= maxHandle && math.Abs(curve[1]-0.5) <= maxHandle) {
		return curve, false
	}
	for i, s := range move {
		a, b, end := weights(float64(i) / frames)
		progress := a*curve[0] + b*curve[1] + end
		for n, number := range s.value {
			if math.Abs(from[n]+(to[n]-from[n])*progress-number) > tolerance {
				return curve, false
			}
		}
	}
	return curve, true
}

// progressOf projects a value on the line between two others. It is NaN if those are the same.
func progressOf(value, from, to []float64) float64 {
	var along, length float64
	for i := range value {
		along += (value[i] - from[i]) * (to[i] - from[i])
		length += (to[i] - from[i]) * (to[i] - from[i])
	}
	return along / length
}

func round(number float64, places int) float64 {
	scale := math.Pow10(places)
	return math.Round(number*scale)/scale + 0 // adding 0 turns -0 into 0
}

// animated fits a channel, and writes it with no more digits than its tolerance needs.
func animated[T lottie.Value](c channel, tolerance float64, convert func([]float64) T) (property lottie.Animated[T]) {
	const forRounding = 0.2
	places := max(int(math.Ceil(-math.Log10(forRounding*tolerance))), 0)
	valueOf := func(k key) *T {
		return new(convert(lists.Map(k.value, func(number float64) float64 { return round(number, places) })))
	}
	keys := fit(c, (1-forRounding)*tolerance)
	if len(keys) == 1 {
		property.Value = valueOf(keys[0])
		return property
	}
	for _, k := range keys {
		keyframe := lottie.Keyframe[T]{Time: float64(k.frame), Start: valueOf(k), Hold: k.easing == nil}
		if k.easing != nil {
			keyframe.Out = lottie.Handle{X: lottie.Vector{0.33333}, Y: lottie.Vector{round(k.easing[0], 4)}}
			keyframe.In = lottie.Handle{X: lottie.Vector{0.66667}, Y: lottie.Vector{round(k.easing[1], 4)}}
		}
		property.Keyframes = append(property.Keyframes, keyframe)
	}
	return property
}

func property(c channel, tolerance float64) lottie.Property {
	return animated(c, tolerance, func(value []float64) lottie.Vector { return value })
}

// percentage writes a channel of one share, whose tolerance is a share too.
func percentage(c channel, tolerance float64) lottie.Property {
	return property(c.mapped(func(share []float64) []float64 { return []float64{100 * share[0]} }), 100*tolerance)
}
