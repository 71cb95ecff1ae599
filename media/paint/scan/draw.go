package scan

import (
	"image"

	"caskfilm/media/raster/kernel"
)

// Deltas is the memory that one goroutine draws in: how much more each pixel is covered than the one above. It is left clear.
type Deltas [(TileHeight + 2) * TileWidth]int16

// Rows returns which of a tile's rows are within some bounds that touch it.
func Rows(bounds image.Rectangle, tile image.Point) (from, to int) {
	return max(bounds.Min.Y-tile.Y*TileHeight, 0), min(bounds.Max.Y-tile.Y*TileHeight, TileHeight)
}

// Draw writes the coverage of a tile whose extent is [Part], but only in the [Rows] within its bounds.
func (c *Coverage) Draw(out *[TileArea]int16, tile image.Point, deltas *Deltas) {
	cell := c.cell(tile)
	from, to := Rows(c.Bounds, tile)
	for at := cell.last; at != 0; {
		p := &c.pieces[at-1]
		deltas.addPiece(p, float32(from), float32(to))
		at = p.previous
	}
	kernel.Integrate(out[from*TileWidth:to*TileWidth], deltas[from*TileWidth:], c.tops[cell.top][:])
	clear(deltas[to*TileWidth:][:2*TileWidth])
}

// addPiece cuts a piece into the columns of pixels. Rounding may not take it above top or below bottom.
func (d *Deltas) addPiece(p *piece, top, bottom float32) {
	slope := (p.rightY - p.leftY) / float32(p.right-p.left)
	for x, y := p.left, p.leftY; x < p.right; {
		end, endY := x|(kernel.One-1)+1, p.rightY
		if end >= p.right {
			end = p.right
		} else if endY = p.leftY + slope*float32(end-p.left); endY < top {
			endY = top
		} else if endY > bottom {
			endY = bottom
		}
		upper, lower := y, endY
		if upper > lower {
			upper, lower = lower, upper
		}
		column, width, row := int(x>>kernel.Bits), (end-x)*p.sign, int(upper)
		if lower <= float32(row+1) {
			spared := int16(float32(width) * ((upper+lower)/2 - float32(row)))
			d[row*TileWidth+column] += int16(width) - spared
			d[(row+1)*TileWidth+column] += spared
		} else {
			d.addSteep(column, width, upper, lower)
		}
		x, y = end, endY
	}
}

// addSteep adds an edge in one column that crosses several rows: a triangle, some trapezoids, and all but a triangle.
func (d *Deltas) addSteep(column int, width int32, upper, lower float32) {
	first, last := int(upper), int(lower)
	perRow := float32(width) / (lower - upper)
	head, tail := float32(first+1)-upper, lower-float32(last)
	given := int16(perRow * head * head / 2)
	d[first*TileWidth+column] += given
	area := perRow * (head + 0.5)
	for row := first + 1; row < last; row++ {
		d[row*TileWidth+column] += int16(area) - given
		given, area = int16(area), area+perRow
	}
	spared := int16(perRow * tail * tail / 2)
	d[last*TileWidth+column] += int16(width) - spared - given
	d[(last+1)*TileWidth+column] += spared
}
