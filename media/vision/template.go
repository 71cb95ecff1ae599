package vision

import (
	"image"
	"math"
	"slices"

	"caskfilm/media/raster"
)

// template is how a box looks, on a small grid that stretches with it. A rim of its surroundings gives a plain thing its outline.
type template struct {
	grid            image.Point
	values, weights []float32
	// errors are how far off each cell usually is, squared.
	errors    []float32
	plainness float64
}

const (
	// rim is how much of the box's size the template reaches past each side.
	rim = 0.1
	// fineCells is the size of a template that places a box, and coarseCells of one that searches for it.
	fineCells, coarseCells = 24 * 24, 10 * 10
)

func withRim(box raster.Rect) raster.Rect {
	return box.SubRect(raster.Unit.Outset(rim))
}

func newTemplate(frame Pyramid, box raster.Rect, cells int) *template {
	const maxAspect = 4
	aspect := min(max(box.Size().X/box.Size().Y, 1.0/maxAspect), maxAspect)
	t := &template{grid: image.Pt(int(math.Sqrt(float64(cells)*aspect)+0.5), int(math.Sqrt(float64(cells)/aspect)+0.5))}
	t.values, t.weights = make([]float32, t.grid.X*t.grid.Y), make([]float32, t.grid.X*t.grid.Y)
	t.errors = make([]float32, len(t.values))
	t.sample(t.values, frame, box)
	inFrame := t.cellsInFrame(frame, box)
	t.plainness = t.plainnessIn(inFrame)
	t.eachCell(inFrame, func(i int, cell image.Point) { t.weights[i] = t.weightOf(cell) })
	return t
}

// plainnessIn is near 1 for a thing that stands out from its rim far more than its own parts do from each other, and else near 0.
func (t *template) plainnessIn(cells image.Rectangle) float64 {
	var inside, around correlation
	t.eachCell(cells, func(i int, cell image.Point) {
		if cell.In(t.inside()) {
			inside.add(t.values[i], 0, 1)
		} else {
			around.add(t.values[i], 0, 1)
		}
	})
	if inside.weight == 0 || around.weight == 0 {
		return 0
	}
	variance, _, _ := inside.exposure()
	step := inside.a/inside.weight - around.a/around.weight
	return step * step / (step*step + 2*float64(variance))
}

// plain reports whether there is nothing to the thing but its outline.
func (t *template) plain() bool { return t.plainness > 0.8 }

// weightOf counts the rim only as much as it is needed, since the background in it changes.
func (t *template) weightOf(cell image.Point) float32 {
	const least, most = 0.02, 0.5
	if cell.In(t.inside()) {
		return 1
	}
	return float32(max(most*t.plainness*t.plainness, least))
}

// inside is the cells that are not of the rim.
func (t *template) inside() image.Rectangle {
	margin := raster.PointOf(t.grid).Times(rim / (1 + 2*rim))
	inset := image.Pt(int(margin.X+0.5), int(margin.Y+0.5))
	return image.Rectangle{Min: inset, Max: t.grid.Sub(inset)}
}

func (t *template) clone() *template {
	copied := *t
	copied.values, copied.weights, copied.errors = slices.Clone(t.values), slices.Clone(t.weights), slices.Clone(t.errors)
	return &copied
}

// spacing is how far apart the cells are over a box.
func (t *template) spacing(box raster.Rect) raster.Point {
	return withRim(box).Size().Div(raster.PointOf(t.grid))
}

func (t *template) centreOf(cell image.Point, box raster.Rect) raster.Point {
	return withRim(box).Min.Add(raster.PointOf(cell).Add(onePixel.Times(0.5)).Mul(t.spacing(box)))
}

func (t *template) sample(out []float32, frame Pyramid, box raster.Rect) {
	sampleSpaced(out, frame, t.centreOf(image.Point{}, box), t.spacing(box), t.grid.X)
}

// sampleSpaced is sampleGrid from the level that has no more detail than the grid can hold.
func sampleSpaced(out []float32, frame Pyramid, first, spacing raster.Point, columns int) {
	level := frame.levelFor(math.Sqrt(2 * spacing.X * spacing.Y))
	sampleGrid(out, frame[level], first.Times(1/scaleOf(level)), spacing.Times(1/scaleOf(level)), columns)
}

func (t *template) cellsInFrame(frame Pyramid, box raster.Rect) image.Rectangle {
	cells := raster.RectToRect(withRim(box), raster.Rect{Max: raster.PointOf(t.grid)}).Bounds(frame.Bounds())
	round := func(p raster.Point) image.Point { return image.Pt(int(math.Round(p.X)), int(math.Round(p.Y))) }
	return image.Rectangle{Min: round(cells.Min), Max: round(cells.Max)}.Intersect(image.Rectangle{Max: t.grid})
}

func (t *template) eachCell(cells image.Rectangle, visit func(i int, cell image.Point)) {
	for y := cells.Min.Y; y < cells.Max.Y; y++ {
		for x := cells.Min.X; x < cells.Max.X; x++ {
			visit(y*t.grid.X+x, image.Pt(x, y))
		}
	}
}

// compare returns how alike some cells are to those of a sample.
func (t *template) compare(seen []float32, cells image.Rectangle) float64 {
	var alike correlation
	for y := cells.Min.Y; y < cells.Max.Y; y++ {
		for i := y*t.grid.X + cells.Min.X; i < y*t.grid.X+cells.Max.X; i++ {
			alike.add(t.values[i], seen[i], t.weights[i])
		}
	}
	return alike.coefficient()
}

// likeness compares the template with as much of a box as is in the frame.
func (t *template) likeness(frame Pyramid, box raster.Rect) float64 {
	var buffer [2 * fineCells]float32
	seen := buffer[:len(t.values)]
	t.sample(seen, frame, box)
	return t.compare(seen, t.cellsInFrame(frame, box))
}

func (t *template) sampled(frame Pyramid, box raster.Rect) []float32 {
	seen := make([]float32, len(t.values))
	t.sample(seen, frame, box)
	return seen
}
