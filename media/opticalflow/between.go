package opticalflow

import "math"

// passage is the motion through each pixel of a picture that lies a part of the way between two.
type passage struct {
	width, height, shrink int
	part                  int32
	cells                 []cell
}

// cell is the whole move from the first picture to the second, and how much of what is seen comes from the second.
type cell struct {
	move  vector
	share int32
}

// at carries both fields to a time. Where two things meet, the one in front is that which has less depth.
func (m motion) at(part int32) passage {
	width, height := m.forward.width, m.forward.height
	p := passage{width: width, height: height, shrink: m.first.shrink, part: part, cells: make([]cell, width*height)}
	moves, least := make([]vector, len(p.cells)), make([]int32, len(p.cells))
	for i := range least {
		// What nothing reaches was hidden in both pictures.
		moves[i], least[i] = m.forward.moves[i].minus(m.backward.moves[i]).after(whole/2), math.MaxInt32
	}
	for _, f := range []*field{m.forward, m.backward} {
		sign, way := int32(whole), part
		if f == m.backward {
			sign, way = -whole, whole-part
		}
		for y := range height {
			for x, move := range f.moves[y*width:][:width] {
				if i, inside := f.nearest(x, y, move.after(way)); inside && f.depths[y*width+x] < least[i] {
					moves[i], least[i] = move.after(sign), f.depths[y*width+x]
				}
			}
		}
	}
	dropStrays(moves, width)
	for y := range height {
		for x := range width {
			c := &p.cells[y*width+x]
			c.move = moves[y*width+x]
			first := m.forward.agreement(x, y, c.move.after(-part), c.move) * (whole - part)
			second := m.backward.agreement(x, y, c.move.after(whole-part), c.move.negated()) * part
			c.share = second * whole / (first + second)
		}
	}
	p.soften()
	return p
}

// agreement says how nearly the pixel at the end of a way has a move. One that has another is something else, and hides what is sought.
func (f *field) agreement(x, y int, way, move vector) int32 {
	const full = 1024
	i, inside := f.nearest(x, y, way)
	if !inside {
		return 1
	}
	const tolerance = 3 * pixel
	apart := min(f.moves[i].minus(move).length(), 32*pixel)
	near := full * tolerance * tolerance / (tolerance*tolerance + apart*apart)
	return full/256 + near*near/full
}

// smoothed returns the sum of each square of nine.
func smoothed(values []int16, width, height int) []int32 {
	sums := make([]int32, len(values))
	for y := range height {
		above, row, below := values[max(y-1, 0)*width:], values[y*width:], values[min(y+1, height-1)*width:]
		column := func(x int) int32 { return int32(above[x] + row[x] + below[x]) }
		left, middle := column(0), column(0)
		for x := range width {
			right := column(min(x+1, width-1))
			sums[y*width+x] = left + middle + right
			left, middle = middle, right
		}
	}
	return sums
}

// soften blurs the shares, so that where motion is unsure the pictures fade into one another and do not break up.
func (p *passage) soften() {
	shares := make([]int16, len(p.cells))
	for range 2 {
		for i, c := range p.cells {
			shares[i] = int16(c.share)
		}
		for i, sum := range smoothed(shares, p.width, p.height) {
			p.cells[i].share = sum / 9
		}
	}
}
