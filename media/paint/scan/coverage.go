package scan

import (
	"image"
	"math"
	"slices"

	"caskfilm/media/raster/kernel"
	"caskfilm/media/vector"
)

// The size of a tile. One's planes, and those that are drawn with it, stay in the processor's nearest caches.
const (
	TileWidth, TileHeight = 64, 32
	TileArea              = TileWidth * TileHeight
)

// Extent is how much of a tile a shape covers.
type Extent uint8

const (
	None Extent = iota
	All
	Part
)

// Coverage is a boundary on a picture. Each edge adds its width to all that is below it, or takes it away if it runs leftwards.
// Widths are whole numbers, of which a pixel has [kernel.One], so those of a closed boundary cancel exactly.
type Coverage struct {
	// Bounds holds every pixel that is covered.
	Bounds image.Rectangle
	// height is the picture's. No edge is kept from the bottom of Bounds on.
	height int

	// cells has the tiles that Bounds touches, after one more row for all that is above them.
	tiles  image.Rectangle
	cells  []cell
	pieces []piece
	tops   []row
	mapped []vector.Point
}

// row is the coverage along a tile's top.
type row [TileWidth]int16

type cell struct {
	// last is the tile's last piece, counted from 1.
	last int32
	// top is its row in tops. The first two there are for None and All.
	top int32
}

// piece is the part of an edge that is in one tile, from left to right, measured from the tile's corner.
type piece struct {
	left, right   int32
	leftY, rightY float32
	sign          int32
	previous      int32
}

// TilesOf returns the tiles that some pixels touch.
func TilesOf(r image.Rectangle) image.Rectangle {
	return image.Rect(r.Min.X/TileWidth, r.Min.Y/TileHeight, (r.Max.X+TileWidth-1)/TileWidth, (r.Max.Y+TileHeight-1)/TileHeight)
}

// PixelsOf returns the pixels of a picture that a rectangle touches.
func PixelsOf(r vector.Rect, size image.Point) image.Rectangle {
	r = r.Intersect(vector.Rect{Max: vector.Pt(float64(size.X), float64(size.Y))})
	if !(r.Size().MinSide() > 0) {
		return image.Rectangle{}
	}
	return image.Rect(int(r.Min.X), int(r.Min.Y), int(math.Ceil(r.Max.X)), int(math.Ceil(r.Max.Y)))
}

// Set lays a boundary on a picture of a size. It uses the coverage's memory again.
func (c *Coverage) Set(b *Boundary, m vector.Affine, size image.Point) {
	c.Bounds, c.height = PixelsOf(c.place(b, m), size), size.Y
	c.tiles, c.pieces = TilesOf(c.Bounds), c.pieces[:0]
	if c.Bounds.Empty() {
		return
	}
	count := c.tiles.Dx() * (c.tiles.Dy() + 1)
	c.cells = slices.Grow(c.cells[:0], count)[:count]
	clear(c.cells)
	sign := int32(1)
	if m.XX*m.YY < m.XY*m.YX {
		sign = -1
	}
	origin := vector.Pt(float64(c.tiles.Min.X*TileWidth), float64(c.tiles.Min.Y*TileHeight))
	cut := cutter{
		Coverage: c, columns: c.tiles.Dx(), width: float64(c.tiles.Dx() * TileWidth),
		top: float64(c.Bounds.Min.Y) - origin.Y, bottom: float64(c.Bounds.Max.Y) - origin.Y,
	}
	start := 0
	for _, end := range b.ends {
		for i := start + 1; i < end; i++ {
			cut.edge(c.mapped[i-1].Sub(origin), c.mapped[i].Sub(origin), sign)
		}
		start = end
	}
	c.carryDown()
}

// place maps the boundary's points, and returns their bounds.
func (c *Coverage) place(b *Boundary, m vector.Affine) vector.Rect {
	c.mapped = slices.Grow(c.mapped[:0], len(b.points))[:len(b.points)]
	left, top, right, bottom := math.Inf(1), math.Inf(1), math.Inf(-1), math.Inf(-1)
	for i, p := range b.points {
		// This is m.Apply, which would copy the map for every point.
		p = vector.Pt(m.XX*p.X+m.XY*p.Y+m.X, m.YX*p.X+m.YY*p.Y+m.Y)
		c.mapped[i] = p
		if !(math.Abs(p.X)+math.Abs(p.Y) < 1e100) {
			return vector.Rect{}
		}
		if p.X < left {
			left = p.X
		}
		if p.X > right {
			right = p.X
		}
		if p.Y < top {
			top = p.Y
		}
		if p.Y > bottom {
			bottom = p.Y
		}
	}
	return vector.Rect{Min: vector.Pt(left, top), Max: vector.Pt(right, bottom)}
}

var emptyRow, fullRow = row{}, func() (full row) {
	kernel.Fill(full[:], kernel.One)
	return full
}()

// carryDown works out each tile's top from the tile above.
func (c *Coverage) carryDown() {
	c.tops = append(c.tops[:0], emptyRow, fullRow)
	columns := c.tiles.Dx()
	for i := columns; i < len(c.cells); i++ {
		above := c.cells[i-columns]
		c.cells[i].top = above.top
		if above.last == 0 {
			continue
		}
		var steps [TileWidth + 2]int16
		for at := above.last; at != 0; {
			p := &c.pieces[at-1]
			addStep(&steps, p.left, p.sign)
			addStep(&steps, p.right, -p.sign)
			at = p.previous
		}
		top, added := c.tops[above.top], int16(0)
		for x := range top {
			added += steps[x]
			top[x] += added
		}
		switch top {
		case emptyRow:
			c.cells[i].top = int32(None)
		case fullRow:
			c.cells[i].top = int32(All)
		default:
			c.cells[i].top, c.tops = int32(len(c.tops)), append(c.tops, top)
		}
	}
}

// addStep adds the differences between pixels of a coverage that starts at x and runs on to the right.
func addStep(steps *[TileWidth + 2]int16, x, sign int32) {
	pixel, before := x>>kernel.Bits, x&(kernel.One-1)
	steps[pixel] += int16(sign * (kernel.One - before))
	steps[pixel+1] += int16(sign * before)
}

func (c *Coverage) cell(tile image.Point) cell {
	return c.cells[(tile.Y-c.tiles.Min.Y+1)*c.tiles.Dx()+tile.X-c.tiles.Min.X]
}

// Extent says how much of a tile is covered.
func (c *Coverage) Extent(tile image.Point) Extent {
	if !tile.In(c.tiles) {
		return None
	}
	switch cell := c.cell(tile); {
	case cell.last == 0 && cell.top == int32(None):
		return None
	case cell.last == 0 && cell.top == int32(All) && c.Bounds.Max.Y >= min((tile.Y+1)*TileHeight, c.height):
		return All
	}
	return Part
}
