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

func (o *polygon) add(x, y, w float64) {
	scale := 1 / w
	o.x[o.count&3], o.y[o.count&3] = x*scale, y*scale
	o.count++
}

// clipNear finds an empty outline's corners.
func (o *polygon) clipNear(a, b, c *clipVertex) {
	if a.w >= scenes.NearPlane && b.w >= scenes.NearPlane && c.w >= scenes.NearPlane {
		o.add(a.x, a.y, a.w)
		o.add(b.x, b.y, b.w)
		o.add(c.x, c.y, c.w)
		return
	}
	for _, edge := range [...][2]*clipVertex{{a, b}, {b, c}, {c, a}} {
		seen, unseen := edge[0], edge[1]
		if seen.w >= scenes.NearPlane {
			o.add(seen.x, seen.y, seen.w)
		} else {
			seen, unseen = unseen, seen // both triangles on an edge must cut it by the same sum, or a crack opens
		}
		if seen.w >= scenes.NearPlane && unseen.w < scenes.NearPlane {
			cut := seen.xyw().lerp(unseen.xyw(), (seen.w-scenes.NearPlane)/(seen.w-unseen.w))
			o.add(cut.x, cut.y, scenes.NearPlane)
		}
	}
}

// firstAfter returns the first of some rows or columns whose middle is after a place.
func firstAfter(place float64, from, to int) int {
	return int(clamp(place+0.5, float64(from), float64(to)))
}

// rowRange returns those of a grid that the outline crosses.
func (o *polygon) rowRange(grid image.Point) (top, bottom int) {
	left, right, high, low := math.MaxFloat64, -math.MaxFloat64, math.MaxFloat64, -math.MaxFloat64
	for i := range o.count {
		left, right, high, low = fastMin(left, o.x[i&3]), fastMax(right, o.x[i&3]), fastMin(high, o.y[i&3]), fastMax(low, o.y[i&3])
	}
	if right < 0 || left > float64(grid.X) {
		return 0, 0
	}
	return firstAfter(high, 0, grid.Y), firstAfter(low, 0, grid.Y)
}

// edgeCrossings has where each row of a band meets the edge that runs down, and the edge that runs up.
type edgeCrossings [2][bandRows]float64

// intersectRows finds them for some rows of one band, and returns those that the outline is on.
func (o *polygon) intersectRows(sides *edgeCrossings, top, bottom int) (first, end int) {
	first, end = bottom, top
	for i, previous := 0, o.count-1; i < o.count; i, previous = i+1, i {
		upper, lower, side := previous&3, i&3, &sides[0]
		if o.y[upper] > o.y[lower] {
			upper, lower, side = lower, upper, &sides[1]
		}
		from, to := firstAfter(o.y[upper], top, bottom), firstAfter(o.y[lower], top, bottom)
		if from == to {
			continue
		}
		x, y, slope := o.x[upper], o.y[upper]-0.5, (o.x[lower]-o.x[upper])/(o.y[lower]-o.y[upper])
		for row := from; row < to; row++ {
			side[uint(row)%bandRows] = x + (float64(row)-y)*slope
		}
		first, end = min(first, from), max(end, to)
	}
	return first, end
}
