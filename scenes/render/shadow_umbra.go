package render

import (
	"math"
	"slices"

	"caskfilm/internal/process"
)

// umbraRadius is in texels.
const umbraRadius = 2 * cellSide

// umbra has, for each cell of a shadow map, the farthest that the light gets anywhere within [umbraRadius] of it.
// Whatever lies beyond that is deep in shadow, however broken the surface that casts it.
type umbra struct {
	cells []int32
	side  int
}

func (u *umbra) build(texels []int32, side int) {
	const reach = umbraRadius / cellSide
	n := side / cellSide
	own := make([]int32, n*n)
	parallelFor(process.Cores(), n, func(_, cellRow int) {
		for cell := range n {
			least := int32(math.MaxInt32)
			for y := cellRow * cellSide; y < (cellRow+1)*cellSide; y++ {
				least = min(least, slices.Min(texels[y*side+cell*cellSide:][:cellSide]))
			}
			own[cellRow*n+cell] = least
		}
	})
	u.side, u.cells = n, resize(u.cells, n*n)
	for i := range u.cells {
		column, row := i%n, i/n
		u.cells[i] = own[i]
		for y := max(row-reach, 0); y < min(row+reach+1, n); y++ {
			u.cells[i] = min(u.cells[i], slices.Min(own[y*n+max(column-reach, 0):y*n+min(column+reach+1, n)]))
		}
	}
}

func (u *umbra) covers(x, y int, inverseDepth int32) bool {
	return inverseDepth < u.cells[y/cellSide*u.side+x/cellSide]
}
