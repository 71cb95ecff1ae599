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
	if q.X <= 0 || p.X >= c.width {
		return
	}
	if p.X < 0 {
		p = vector.Pt(0, p.Y+(q.Y-p.Y)*(-p.X/(q.X-p.X)))
	}
	if q.X > c.width {
		q = vector.Pt(c.width, p.Y+(q.Y-p.Y)*((c.width-p.X)/(q.X-p.X)))
	}
	left, right := int(p.X*kernel.One+0.5), int(q.X*kernel.One+0.5)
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
		if endX != x {
			origin, cell := float64(row*TileHeight), &c.cells[(row+1)*c.columns+column]
			p := piece{left: x, right: endX, leftY: float32(y - origin), rightY: float32(endY - origin), sign: sign, previous: cell.last}
			if endX < x {
				p.left, p.right, p.leftY, p.rightY, p.sign = p.right, p.left, p.rightY, p.leftY, -sign
			}
			c.pieces = append(c.pieces, p)
			cell.last = int32(len(c.pieces))
		}
		x, y = endX, endY
	}
}
