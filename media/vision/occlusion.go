package vision

import (
	"image"
	"math"

	"caskfilm/media/raster"
)

// occlusion is which cells of a template are hidden in a frame: those that differ from it far more than they usually do.
type occlusion struct {
	hidden []bool
	// part is how much of the thing that is.
	part float64
	// seen is the frame's cells, at the template's brightness and contrast.
	seen []float32
}

// occlusionIn judges brightness and contrast by the cells that were in view before.
func (t *template) occlusionIn(frame Pyramid, box raster.Rect, before occlusion) occlusion {
	// A cell may always be off by a part of the template's own contrast, and by so many times its usual error.
	const ofContrast, ofUsual = 0.3, 2.5
	o, cells := occlusion{hidden: make([]bool, len(t.values)), seen: t.sampled(frame, box)}, t.cellsInFrame(frame, box)
	var sums correlation
	inView := t.without(before)
	t.eachCell(cells, func(i int, _ image.Point) { sums.add(t.values[i], o.seen[i], inView.weights[i]) })
	if sums.weight == 0 {
		return o
	}
	contrast, gain, bias := sums.exposure()
	excess := make([]float32, len(t.values))
	t.eachCell(cells, func(i int, _ image.Point) {
		o.seen[i] = gain*o.seen[i] + bias
		off := o.seen[i] - t.values[i]
		excess[i] = min(off*off/(ofContrast*ofContrast*contrast+ofUsual*ofUsual*t.errors[i]), 4)
	})
	// The rim's own changes are the background's, so it is hidden only along with the part of the thing that it borders.
	inside, count := t.inside().Intersect(cells), 0
	if inside.Empty() {
		return o
	}
	t.eachCell(cells, func(i int, cell image.Point) {
		nearest := image.Pt(min(max(cell.X, inside.Min.X), inside.Max.X-1), min(max(cell.Y, inside.Min.Y), inside.Max.Y-1))
		around, sum := cellsAround(nearest, 1).Intersect(inside), float32(0)
		t.eachCell(around, func(near int, _ image.Point) { sum += excess[near] })
		o.hidden[i] = sum > float32(around.Dx()*around.Dy())
		if o.hidden[i] && cell == nearest {
			count++
		}
	})
	o.part = float64(count) / float64(inside.Dx()*inside.Dy())
	return o
}

func cellsAround(cell image.Point, radius int) image.Rectangle {
	return image.Rectangle{Min: cell, Max: cell.Add(image.Pt(1, 1))}.Inset(-radius)
}

// exposure returns the first picture's variance, and the gain and bias that make the second as bright and as contrasty.
func (c *correlation) exposure() (variance, gain, bias float32) {
	const maxGain = 2
	a, b := c.a/c.weight, c.b/c.weight
	first, second := c.aa/c.weight-a*a+noiseVariance, c.bb/c.weight-b*b+noiseVariance
	ratio := min(max(math.Sqrt(first/second), 1.0/maxGain), maxGain)
	return float32(first), float32(ratio), float32(a - ratio*b)
}

// without returns a template that ignores what is hidden.
func (t *template) without(o occlusion) *template {
	if o.part == 0 {
		return t
	}
	rest := &template{grid: t.grid, values: t.values, weights: make([]float32, len(t.weights)), plainness: t.plainness}
	for i, hidden := range o.hidden {
		if !hidden {
			rest.weights[i] = t.weights[i]
		}
	}
	return rest
}

// learn moves the template a part of the way to how a box looks now, and its hidden cells by another part.
func (t *template) learn(frame Pyramid, box raster.Rect, o occlusion, part, hiddenPart float64) {
	t.eachCell(t.cellsInFrame(frame, box), func(i int, cell image.Point) {
		if t.weights[i] == 0 { // it has just come into the frame
			t.values[i], t.weights[i] = o.seen[i], t.weightOf(cell)
		}
		off, rate := o.seen[i]-t.values[i], float32(part)
		if o.hidden[i] {
			rate = float32(hiddenPart)
		}
		t.values[i] += rate * off
		t.errors[i] += rate / 2 * (off*off - t.errors[i])
	})
}
