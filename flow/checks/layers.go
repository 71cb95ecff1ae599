package checks

import (
	"image"

	"caskfilm/flow/checks/shapes"
	"caskfilm/flow/evaluate"
	"caskfilm/media/vector"
)

// layer is something on the screen that may hide a node, or a text that may collide with it.
type layer struct {
	node    *evaluate.Node
	bounds  vector.Rect
	opacity float64
	text    *sighting
	// query is the last one that found it.
	query int
}

// covers reports whether it is painted at a point of the screen.
func (l *layer) covers(point vector.Point) bool {
	return l.opacity > 0 && shapes.Contains(l.bounds, point) && l.node.Covers(point) && shapes.CutterOf(l.node, point) == nil
}

const (
	gridSide = 24
	// deepest is how many layers a cell keeps and a query finds, so that a heap of nodes costs no more than a spread of them.
	deepest = 24
)

// layers finds by place the layers that have been added, through a grid over the frame.
type layers struct {
	frame   vector.Rect
	all     []layer
	cells   [gridSide][gridSide][]int32
	queries int
	found   []*layer
}

func newLayers(frame vector.Rect) *layers { return &layers{frame: frame} }

func (l *layers) clear() {
	l.all = l.all[:0]
	for y := range l.cells {
		for x := range l.cells[y] {
			l.cells[y][x] = l.cells[y][x][:0]
		}
	}
}

func (l *layers) cellsOf(r vector.Rect) image.Rectangle {
	if r = r.Intersect(l.frame); r.Empty() {
		return image.Rectangle{}
	}
	scale := vector.Pt(gridSide, gridSide).Div(l.frame.Size())
	return vector.Rect{Min: r.Min.Mul(scale), Max: r.Max.Mul(scale)}.RoundOut().Intersect(image.Rect(0, 0, gridSide, gridSide))
}

func (l *layers) add(added layer) {
	cells := l.cellsOf(added.bounds)
	for y := cells.Min.Y; y < cells.Max.Y; y++ {
		for x := cells.Min.X; x < cells.Max.X; x++ {
			if len(l.cells[y][x]) < deepest {
				l.cells[y][x] = append(l.cells[y][x], int32(len(l.all)))
			}
		}
	}
	l.all = append(l.all, added)
}

// over lists layers whose bounds overlap a rectangle. The list is good until the next call.
func (l *layers) over(r vector.Rect) []*layer {
	l.queries++
	l.found = l.found[:0]
	cells := l.cellsOf(r)
	for y := cells.Min.Y; y < cells.Max.Y; y++ {
		for x := cells.Min.X; x < cells.Max.X && len(l.found) < deepest; x++ {
			for _, index := range l.cells[y][x] {
				if candidate := &l.all[index]; candidate.query != l.queries && !candidate.bounds.Intersect(r).Empty() {
					candidate.query = l.queries
					l.found = append(l.found, candidate)
				}
			}
		}
	}
	return l.found
}

// strongestAt returns the layer that hides most at a point, or nil.
func strongestAt(among []*layer, point vector.Point) (strongest *layer) {
	for _, l := range among {
		if (strongest == nil || l.opacity > strongest.opacity) && l.covers(point) {
			strongest = l
		}
	}
	return strongest
}
