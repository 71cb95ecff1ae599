package layout

import (
	"math"
	"slices"
)

// columns makes the grid about square unless it is told.
func (n *Node) columns() int {
	if n.Columns > 0 {
		return n.Columns
	}
	return max(int(math.Ceil(math.Sqrt(float64(len(n.flow))))), 1)
}

func (n *Node) cellWidth(inner float64) float64 {
	return max(inner-gaps(n.columns(), n.Gap.X), 0) / float64(n.columns())
}

func (n *Node) layGridWidths(inner float64, hugs bool) (used float64) {
	if hugs {
		narrowest, widest := n.columnWidths()
		inner = max(min(max(inner, narrowest), widest), n.leastInner())
	}
	cell := n.cellWidth(inner)
	for _, child := range n.flow {
		child.widthIn(cell, child.Picture == nil && n.Justify == JustifyStart)
	}
	n.lines = slices.Collect(slices.Chunk(n.flow, n.columns()))
	return inner
}

func (n *Node) arrangeGrid() {
	cell := n.cellWidth(n.inner(across))
	n.eachLine(down, func(line []*Node, top, height float64) {
		n.stretchDown(line, height)
		baseline := n.baselineOf(line)
		for i, child := range line {
			lead, _ := n.Justify.spread(cell-child.size[across], 1)
			left := n.insets().Left + float64(i)*(cell+n.Gap.X)
			child.moveTo([2]float64{across: left + lead, down: top + n.acrossLine(child, down, height, baseline)})
		}
	})
}
