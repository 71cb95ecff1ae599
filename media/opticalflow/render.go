package opticalflow

import (
	"image"
	"math"

	"caskfilm/media/raster"
	"caskfilm/media/raster/kernel"
)

// blend mixes two frames where they stand.
func blend(from, to *raster.Frame, part float64) *raster.Frame {
	shares := make([]int16, from.Size().X)
	kernel.Fill(shares, int16(math.Round(part*kernel.One)))
	return raster.Combine(from, to, func(out, from, to raster.Plane) {
		for y := range out.H {
			kernel.Lerp(out.Row(y), from.Row(y), to.Row(y), shares)
		}
	})
}

// render draws both frames where the passage puts them, and mixes them.
func (p passage) render(from, to *raster.Frame) *raster.Frame {
	width := from.Size().X
	return raster.Combine(from, to, func(out, from, to raster.Plane) {
		r := rowRenderer{
			passage: p, from: from, to: to, perCell: int32(2 * out.W << p.shrink / width),
			line: make([]cell, p.width), second: make([]int16, out.W), shares: make([]int16, out.W),
		}
		// A row is sharpened once the one below it has been drawn.
		above, row, below := newDrawnRow(out.W), newDrawnRow(out.W), newDrawnRow(out.W)
		r.renderRow(row, 0)
		copy(above.samples, row.samples)
		for y := range out.H {
			r.renderRow(below, min(y+1, out.H-1))
			row.sharpen(out.Row(y), above, below)
			above, row, below = row, below, above
		}
	})
}

// rowRenderer draws one plane.
type rowRenderer struct {
	passage
	from, to raster.Plane
	// perCell is how many half samples of the plane a cell spans.
	perCell int32

	y int
	// line is the passage at the row's height.
	line                  []cell
	first, second, shares []int16
}

// Along a run the motion is taken to change evenly. A long one is drawn by the vector unit, and is divided only where motion bends.
const longRun, shortRun = 16, 2

func (r *rowRenderer) renderRow(row drawnRow, y int) {
	out := row.samples[1 : len(row.samples)-1]
	above, below, down := r.cellsAround(y, r.height)
	for x := range r.line {
		r.line[x] = r.cells[above*r.width+x].towards(r.cells[below*r.width+x], down)
	}
	r.first, r.y = out, y
	start := r.cellAt(0)
	for x := 0; x < len(out); x += longRun {
		end := r.cellAt(x + longRun)
		r.renderRun(x, longRun, start, end)
		row.blurs[x/longRun] = r.blurOf(start).plus(r.blurOf(end)).after(whole / 2)
		start = end
	}
	kernel.Lerp(out, r.first, r.second, r.shares)
	row.samples[0], row.samples[len(out)+1] = out[0], out[len(out)-1]
}

// cellsAround returns the two of some cells that a sample lies between, and how far it is from the one to the other.
func (r *rowRenderer) cellsAround(sample, cells int) (before, after int, part int32) {
	place := max(int32(2*sample+1)*pixel/r.perCell-pixel/2, 0)
	before = int(place >> fractionBits)
	return min(before, cells-1), min(before+1, cells-1), place % pixel
}

// cellAt returns the passage at a sample of the row.
func (r *rowRenderer) cellAt(x int) cell {
	left, right, across := r.cellsAround(x, r.width)
	return r.line[left].towards(r.line[right], across)
}

func (c cell) towards(other cell, part int32) cell {
	lerp := func(from, to int32) int32 { return from + ((to-from)*part+pixel/2)>>fractionBits }
	return cell{move: vector{lerp(c.move.x, other.move.x), lerp(c.move.y, other.move.y)}, share: lerp(c.share, other.share)}
}

func (r *rowRenderer) renderRun(x, length int, start, end cell) {
	if length > shortRun {
		middle, even := r.cellAt(x+length/2), start.towards(end, pixel/2)
		if middle.move.minus(even.move).length()*r.perCell > pixel || abs(middle.share-even.share) > whole/8 {
			r.renderRun(x, length/2, start, middle)
			r.renderRun(x+length/2, length/2, middle, end)
			return
		}
	}
	stop := min(x+length, len(r.first))
	if x >= stop {
		return
	}
	r.warp(r.first[x:stop], &r.from, x, length, start.move, end.move, -r.part)
	r.warp(r.second[x:stop], &r.to, x, length, start.move, end.move, whole-r.part)
	share, step := start.share*(kernel.One/whole), (end.share-start.share)*(kernel.One/whole)/int32(length)
	for i := range r.shares[x:stop] {
		r.shares[x+i] = int16(share + int32(i)*step)
	}
}

// warp draws a run from where a part of its moves lead in a plane.
func (r *rowRenderer) warp(out []int16, plane *raster.Plane, x, length int, start, end vector, part int32) {
	// A move times a part has as many bits of fraction as the kernel takes.
	scale := int64(part) * int64(r.perCell) << (kernel.WarpBits - fractionBits - wholeBits)
	inSamples := func(move int32) int32 { return int32(int64(move) * scale / 2) }
	line := kernel.Line{
		X:     int32(x)<<kernel.WarpBits + inSamples(start.x),
		Y:     int32(r.y)<<kernel.WarpBits + inSamples(start.y),
		StepX: 1<<kernel.WarpBits + inSamples(end.x-start.x)/int32(length),
		StepY: inSamples(end.y-start.y) / int32(length),
	}
	grid := plane.From(image.Point{})
	kernel.Warp(out, grid.Samples, grid.Stride, plane.W, plane.H, line)
}
