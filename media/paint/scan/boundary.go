// Package scan works out exactly how much of each pixel a shape covers.
//
// Summing the signed areas under edges is exact only if no point is inside twice. So a shape's edges are first resolved to its
// [Boundary], which holds under any map. A [Coverage] is that boundary under one map, cut into tiles.
package scan

import (
	"math"

	"caskfilm/media/vector"
)

// Boundary is the edges that have the inside on their right and the outside on their left.
type Boundary struct {
	// The edges are in open runs, which together are closed. Each of ends is the index after a run's last point.
	points []vector.Point
	ends   []int
}

// Resolver finds boundaries. It keeps its memory from one to the next, and the zero value is ready.
type Resolver struct {
	rule      vector.FillRule
	tolerance float64
	points    []vector.Point
	chains    []chain
	active    []*chain
	// arrivals and departures are where runs have ended and started on the sweep line.
	arrivals, departures []float64
	out                  Boundary
}

// Resolve returns the boundary of some polygons, which stand for a shape to within a tolerance.
func (r *Resolver) Resolve(polygons *vector.Polygons, rule vector.FillRule, tolerance float64) *Boundary {
	r.rule, r.tolerance = rule, tolerance
	turned := sweepsBetterAcross(polygons)
	r.cutChains(polygons, turned)
	if !r.sweep() {
		r.sample()
	}
	out := &Boundary{points: append([]vector.Point(nil), r.out.points...), ends: append([]int(nil), r.out.ends...)}
	if turned {
		for i, p := range out.points {
			out.points[i] = vector.Pt(-p.Y, p.X)
		}
	}
	return out
}

// sweepsBetterAcross reports whether an upright line meets fewer edges than a level one, as in a line of text or a chart.
func sweepsBetterAcross(polygons *vector.Polygons) bool {
	const fewPoints = 200
	if len(polygons.Points) < fewPoints {
		return false
	}
	var travel vector.Point
	least, most, last := polygons.Points[0], polygons.Points[0], polygons.Points[0]
	for _, p := range polygons.Points {
		travel = travel.Add(vector.Pt(math.Abs(p.X-last.X), math.Abs(p.Y-last.Y)))
		least, most, last = vector.Pt(min(least.X, p.X), min(least.Y, p.Y)), vector.Pt(max(most.X, p.X), max(most.Y, p.Y)), p
	}
	return 2*travel.X*(most.Y-least.Y) < travel.Y*(most.X-least.X)
}

func (r *Resolver) inside(winding int) bool {
	if r.rule == vector.EvenOdd {
		return winding&1 != 0
	}
	return winding != 0
}

func (b *Boundary) reset() { b.points, b.ends = b.points[:0], b.ends[:0] }

func (b *Boundary) addRun(points ...vector.Point) {
	b.points = append(b.points, points...)
	b.ends = append(b.ends, len(b.points))
}
