package recorder

import (
	"math"
	"slices"
	"sort"
)

// channel is a value over time. It has a sample only where the value changes.
type channel struct {
	samples []sample
	// next is the frame at which a new value would follow on from the last.
	next int
}

type sample struct {
	frame int
	value []float64
	// cut means that nothing leads up to it.
	cut bool
}

// add returns how many numbers it has kept.
func (c *channel) add(frame int, value ...float64) (kept int) {
	cut := frame != c.next
	c.next = frame + 1
	return c.keep(sample{frame: frame, value: value, cut: cut})
}

// cutTo adds a value that is not blended with those on either side.
func (c *channel) cutTo(frame int, value ...float64) {
	c.keep(sample{frame: frame, value: value, cut: true})
	c.next = frame
}

func (c *channel) keep(s sample) (kept int) {
	const noise = 1e-9
	if last := len(c.samples) - 1; last >= 0 && distance(c.samples[last].value, s.value) < noise {
		return 0
	}
	c.samples = append(c.samples, s)
	return len(s.value)
}

// mapped returns a function of the value, which is called in order of time.
func (c channel) mapped(f func([]float64) []float64) (result channel) {
	for _, s := range c.samples {
		s.value = f(s.value)
		result.keep(s)
	}
	return result
}

// slice returns some of the value's numbers.
func (c channel) slice(from, to int) channel {
	return c.mapped(func(value []float64) []float64 { return value[from:to] })
}

// within returns the samples that count from one frame through another.
func (c channel) within(first, last int) channel {
	after := func(frame int) int {
		return sort.Search(len(c.samples), func(i int) bool { return c.samples[i].frame > frame })
	}
	samples := slices.Clone(c.samples[max(after(first)-1, 0):after(last)])
	samples[0].frame = first
	return channel{samples: samples}
}

// isAlways reports whether the value never strays from one by more than a tolerance.
func (c channel) isAlways(value []float64, tolerance float64) bool {
	return !slices.ContainsFunc(c.samples, func(s sample) bool { return distance(s.value, value) > tolerance })
}

// distance is the greatest difference in any one number.
func distance(a, b []float64) (most float64) {
	for i := range a {
		most = max(most, math.Abs(a[i]-b[i]))
	}
	return most
}
