package scan

import (
	"caskfilm/media/raster/kernel"
	"caskfilm/media/vector"
)

// cutter cuts edges into a coverage's tiles. It measures from the corner of the first.
type cutter struct {
	*Coverage
	columns            int
	width, top, bottom float64
}

// tileSpan is a tile's width, in the units of a piece.
const tileSpan = TileWidth * kernel.One

// edge drops what lies to either side of the tiles, and cuts the rest into their columns.
func (c *cutter) edge(p, q vector.Point, sign int32) {
	if p.X > q.X {
		p, q, sign = q, p, -sign
	}
	if q.X <= 0 || p.X >= c.width || p.Y >= c.bottom && q.Y >= c.bottom {
		return
	}
	if p.X < 0 {
		p = vector.Pt(0, p.Y+(q.Y-p.Y)*(-p.X/(q.X-p.X)))
	}
	if q.X > c.width {
		q = vector.Pt(c.width, p.Y+(q.Y-p.Y)*((c.width-p.X)/(q.X-p.X)))
	}
	left, right := int(p.X*kernel.One+0.5), int(q.X*kernel.One+0.5)
	// Most edges lie in one tile.
	if p.Y > c.top && q.Y > c.top && p.Y < c.bottom && q.Y < c.bottom && left < right {
		if column, row := left/tileSpan, int(p.Y)/TileHeight; (right-1)/tileSpan == column && int(q.Y)/TileHeight == row {
			x, y := column*tileSpan, float64(row*TileHeight)
			c.add(column, row, int32(left-x), int32(right-x), float32(p.Y-y), float32(q.Y-y), sign)
			return
		}
	}
	for x, y := left, p.Y; x < right; {
		column := x / tileSpan
		origin := column * tileSpan
		end, endY := right, q.Y
		if end > origin+tileSpan {
			end = origin + tileSpan
			endY = p.Y + (q.Y-p.Y)*(float64(end-left)/float64(right-left))
		}
		if y <= endY {
			c.descend(column, int32(x-origin), y, int32(end-origin), endY, sign)
		} else {
			c.descend(column, int32(end-origin), endY, int32(x-origin), y, -sign)
		}
		x, y = end, endY
	}
}

// descend cuts an edge in one column, from its upper end to its lower, into the tiles there.
func (c *cutter) descend(column int, upperX int32, upperY float64, lowerX int32, lowerY float64, sign int32) {
	for x, y := upperX, upperY; x != lowerX && y < c.bottom; {
		row, limit := -1, c.top
		if y >= c.top && (lowerY > c.top || c.top > 0) {
			row = int(y) / TileHeight
			limit = float64((row + 1) * TileHeight)
			if limit > c.bottom {
				limit = c.bottom
			}
		}
		endX, endY := lowerX, lowerY
		if endY > limit {
			endX, endY = upperX+int32(float64(lowerX-upperX)*((limit-upperY)/(lowerY-upperY))), limit
		}
		origin := float64(row * TileHeight)
		if endX > x {
			c.add(column, row, x, endX, float32(y-origin), float32(endY-origin), sign)
		} else if endX < x {
			c.add(column, row, endX, x, float32(endY-origin), float32(y-origin), -sign)
		}
		x, y = endX, endY
	}
}

// add sets a piece's fields in place, since copying a struct that has just been written stalls the processor.
func (c *cutter) add(column, row int, left, right int32, leftY, rightY float32, sign int32) {
	c.pieces = append(c.pieces, piece{})
	p, cell := &c.pieces[len(c.pieces)-1], &c.cells[(row+1)*c.columns+column]
	p.left, p.right, p.leftY, p.rightY, p.sign = left, right, leftY, rightY, sign
	p.previous, cell.last = cell.last, int32(len(c.pieces))
}
