package render

import (
	"image"
	"math"

	"caskfilm/scenes"
)

// polygon is a triangle on the grid, less what was too near the camera. That can leave it a fourth corner.
type polygon struct {
	x, y  [4]float64
	count int
}

func (p *polygon) add(x, y, w float64) {
	scale := 1 / w
	p.x[p.count&3], p.y[p.count&3] = x*scale, y*scale
	p.count++
}

// clipNear fills an empty polygon with a triangle, clipped to the near plane.
func (p *polygon) clipNear(a, b, c *clipVertex) {
	if a.w >= scenes.NearPlane && b.w >= scenes.NearPlane && c.w >= scenes.NearPlane {
		p.add(a.x, a.y, a.w)
		p.add(b.x, b.y, b.w)
		p.add(c.x, c.y, c.w)
		return
	}
	for _, edge := range [...][2]*clipVertex{{a, b}, {b, c}, {c, a}} {
		inside, outside := edge[0], edge[1]
		if inside.w >= scenes.NearPlane {
			p.add(inside.x, inside.y, inside.w)
		} else {
			inside, outside = outside, inside // both triangles on an edge must cut it by the same sum, or a crack opens
		}
		if inside.w >= scenes.NearPlane && outside.w < scenes.NearPlane {
			cut := inside.xyw().lerp(outside.xyw(), (inside.w-scenes.NearPlane)/(inside.w-outside.w))
			p.add(cut.x, cut.y, scenes.NearPlane)
		}
	}
}

// firstAfter returns the first of some rows or columns whose middle is after a place.
func firstAfter(place float64, from, to int) int {
	return int(clamp(place+0.5, float64(from), float64(to)))
}

// rowRange returns the rows of a grid that the polygon crosses.
func (p *polygon) rowRange(grid image.Point) (top, bottom int) {
	left, right, high, low := math.MaxFloat64, -math.MaxFloat64, math.MaxFloat64, -math.MaxFloat64
	for i := range p.count {
		left = fastMin(left, p.x[i&3])
		right = fastMax(right, p.x[i&3])
		high = fastMin(high, p.y[i&3])
		low = fastMax(low, p.y[i&3])
	}
	if right < 0 || left > float64(grid.X) {
		return 0, 0
	}
	return firstAfter(high, 0, grid.Y), firstAfter(low, 0, grid.Y)
}

// edgeCrossings has where each row of a band meets the edge that runs down, and the edge that runs up.
type edgeCrossings [2][bandRows]float64

// intersectRows finds the crossings for some rows of one band, and returns the rows that the polygon is on.
func (p *polygon) intersectRows(sides *edgeCrossings, top, bottom int) (first, end int) {
	first, end = bottom, top
	for i, previous := 0, p.count-1; i < p.count; i, previous = i+1, i {
		upper, lower, side := previous&3, i&3, &sides[0]
		if p.y[upper] > p.y[lower] {
			upper, lower, side = lower, upper, &sides[1]
		}
		from, to := firstAfter(p.y[upper], top, bottom), firstAfter(p.y[lower], top, bottom)
		if from == to {
			continue
		}
		x, y, slope := p.x[upper], p.y[upper]-0.5, (p.x[lower]-p.x[upper])/(p.y[lower]-p.y[upper])
		for row := from; row < to; row++ {
			side[uint(row)%bandRows] = x + (float64(row)-y)*slope
		}
		first, end = min(first, from), max(end, to)
	}
	return first, end
}
