package render

import "caskfilm/internal/process"

// cellSide is in texels. A band is whole cells.
const cellSide = 8

// edgeDistances is how far each cell of a shadow map is from one with an edge or a crease in it, in cells.
// No shadow begins or ends where the light sees a single plane, so there one texel answers for all around.
type edgeDistances struct {
	cells []uint8
	side  int
}

const maxEdgeDistance = 16

// findEdges marks the cells of a shadow map in which inverse depth is not linear.
func (e *edgeDistances) findEdges(texels []int32, side int) {
	const rounding = 16
	e.side = side / cellSide
	e.cells = resize(e.cells, e.side*e.side)
	parallelFor(process.Cores(), e.side, func(_, cellRow int) {
		cells := e.cells[cellRow*e.side:][:e.side]
		for i := range cells {
			cells[i] = maxEdgeDistance
		}
		for y := max(cellRow*cellSide, 1); y < min((cellRow+1)*cellSide, side-1); y++ {
			above := texels[(y-1)*side:][:side]
			row := texels[y*side:][:side]
			below := texels[(y+1)*side:][:side]
			for x := 1; x < len(row)-1; x++ {
				across, down := row[x-1]+row[x+1]-2*row[x], above[x]+below[x]-2*row[x]
				if uint32(across+rounding)|uint32(down+rounding) >= 2*rounding {
					cells[x/cellSide] = 0
				}
			}
		}
	})
}

func (e *edgeDistances) copyFrom(other edgeDistances) {
	e.side = other.side
	e.cells = append(e.cells[:0], other.cells...)
}

// markEdges takes every cell that some spans touch to have an edge.
func (e *edgeDistances) markEdges(spans []span) {
	for _, s := range spans {
		for cell := s.from / cellSide; cell <= (s.to-1)/cellSide; cell++ {
			e.cells[s.row/cellSide*e.side+cell] = 0
		}
	}
}

// distanceTransform gives each cell its distance from an edge, in a sweep forwards and one back. The border counts as an edge.
func (e *edgeDistances) distanceTransform() {
	n, cells := e.side, e.cells
	for i := range n {
		cells[i], cells[(n-1)*n+i], cells[i*n], cells[i*n+n-1] = 0, 0, 0, 0
	}
	for i := n + 1; i < len(cells); i++ {
		cells[i] = uint8(min(int(cells[i]), 1+min(int(cells[i-1]), int(cells[i-n-1]), int(cells[i-n]), int(cells[i-n+1]))))
	}
	for i := len(cells) - n - 2; i >= 0; i-- {
		cells[i] = uint8(min(int(cells[i]), 1+min(int(cells[i+1]), int(cells[i+n+1]), int(cells[i+n]), int(cells[i+n-1]))))
	}
}

// clearRadius returns how many texels on every side of one are sure to have no edge.
func (e *edgeDistances) clearRadius(x, y int) int {
	withinX, withinY := x%cellSide, y%cellSide
	return (int(e.cells[y/cellSide*e.side+x/cellSide])-1)*cellSide + min(withinX, withinY, cellSide-1-withinX, cellSide-1-withinY)
}
