package raster

import (
	"math"
	"slices"

	"caskfilm/media/raster/kernel"
)

// filter weighs a sample by its distance.
type filter struct {
	shape filterShape
	// width stretches the shape. For a Gaussian it is sigma.
	width float64
}

type filterShape int

const (
	catmullRom filterShape = iota
	gaussian
	tent
)

// cubic is Catmull-Rom, widened to average what is shrunk. It puts a shifted edge exactly where it belongs.
func cubic(step float64) filter { return filter{shape: catmullRom, width: max(math.Abs(step), 1)} }

// radius is the distance from which the weight is nothing.
func (f filter) radius() float64 {
	return max(f.width*[...]float64{catmullRom: 2, gaussian: 3, tent: 1}[f.shape], 1)
}

// weight is given a distance in widths.
func (f filter) weight(d float64) float64 {
	switch {
	case f.shape == gaussian:
		return math.Exp(-d * d / 2)
	case f.shape == tent:
		return 1 - d
	case d < 1:
		return 1 + d*d*(1.5*d-2.5)
	}
	return 2 + d*(d*(2.5-0.5*d)-4)
}

// axis is where some output samples come from: the edge of the first lies at start in the source, and each is step wide.
type axis struct {
	samples     int
	start, step float64
	filter      filter
}

// taps says, for each output sample along an axis, which run of source samples makes it.
type taps struct {
	of           axis
	sourceLength int

	count   int
	first   []int32
	weights []int16
	// packed is the same for going along a row. It is made when it is first needed.
	packed   kernel.Taps
	isPacked bool
}

// tapsOf repeats the source's end samples beyond its ends.
func (w *Workspace) tapsOf(a axis, sourceLength int) *taps {
	t, found := w.taps.find(w.generation, func(t *taps) bool { return t.of == a && t.sourceLength == sourceLength })
	if !found {
		t.set(a, sourceLength)
	}
	return t
}

func (t *taps) set(a axis, sourceLength int) {
	radius, perWidth := a.filter.radius(), 1/a.filter.width
	span := int(math.Ceil(2*radius - epsilon))
	t.of = a
	t.sourceLength = sourceLength
	t.count = min(span, sourceLength)
	t.isPacked = false
	t.first = slices.Grow(t.first[:0], a.samples)[:a.samples]
	t.weights = slices.Grow(t.weights[:0], a.samples*t.count)[:a.samples*t.count]
	exact := make([]float64, t.count)
	for i := range a.samples {
		centre := a.start + (float64(i)+0.5)*a.step - 0.5
		from := int(math.Floor(centre-radius)) + 1
		first := min(max(from, 0), sourceLength-t.count)
		clear(exact)
		for at := from; at < from+span; at++ {
			if d := math.Abs(float64(at) - centre); d < radius {
				exact[min(max(at, 0), sourceLength-1)-first] += a.filter.weight(d * perWidth)
			}
		}
		t.first[i] = int32(first)
		quantiseWeights(t.run(i), exact)
	}
}

// run returns the weights of an output sample.
func (t *taps) run(i int) []int16 { return t.weights[i*t.count:][:t.count] }

// span returns the source samples that are used.
func (t *taps) span() (from, to int) {
	a, b := int(t.first[0]), int(t.first[len(t.first)-1])
	return min(a, b), max(a, b) + t.count
}

func (t *taps) alongRows() *kernel.Taps {
	if !t.isPacked {
		t.packed.Set(t.first, t.weights)
		t.isPacked = true
	}
	return &t.packed
}

// quantiseWeights divides One in some proportions. Rounding the running sum keeps the total exact, and so a flat area flat.
func quantiseWeights(weights []int16, proportions []float64) {
	var total, running float64
	for _, proportion := range proportions {
		total += proportion
	}
	given, scale := int16(0), One/total
	for k, proportion := range proportions {
		running += proportion * scale
		weights[k] = int16(math.Floor(running+0.5)) - given
		given += weights[k]
	}
}
