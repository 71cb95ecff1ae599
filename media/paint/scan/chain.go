package scan

import (
	"cmp"
	"math"
	"slices"

	"caskfilm/media/vector"
)

// chain is edges in a row that all go down, or all go up. Its points are from the top down.
type chain struct {
	points      []vector.Point
	winding     int
	left, right float64

	// at is the edge that the sweep line has reached.
	at int
	// side is what the chain has been since the point from, which is on the edge fromEdge.
	side     side
	from     vector.Point
	fromEdge int
	// passes is the height at which it must change places with its neighbour on the right.
	neighbour *chain
	passes    float64
}

// side says whether a chain bounds the inside.
type side int8

const (
	neither side = iota
	leftSide
	rightSide
)

func (c *chain) top() float64    { return c.points[0].Y }
func (c *chain) bottom() float64 { return c.points[len(c.points)-1].Y }

// xOn returns where one of its edges is at a height.
func (c *chain) xOn(edge int, y float64) float64 {
	p, q := c.points[edge], c.points[edge+1]
	if y >= q.Y {
		return q.X
	}
	return p.X + (q.X-p.X)*((y-p.Y)/(q.Y-p.Y))
}

// advance goes down to a height, and returns where the chain is there.
func (c *chain) advance(y float64) float64 {
	for c.at+2 < len(c.points) && c.points[c.at+1].Y <= y {
		c.at++
	}
	return c.xOn(c.at, y)
}

// passing returns the first height, from y on, below which a is to the right of b. It is never y both ways round.
func passing(a, b *chain, y, tolerance float64) float64 {
	if a.right <= b.left {
		return math.Inf(1)
	}
	apart, instant := tolerance*1e-3, tolerance*1e-6
	lead := a.advance(y) - b.advance(y)
	for i, j := a.at, b.at; i+1 < len(a.points) && j+1 < len(b.points); {
		next := min(a.points[i+1].Y, b.points[j+1].Y)
		nextLead := a.xOn(i, next) - b.xOn(j, next)
		if lead > apart || nextLead > apart {
			if lead >= 0 && nextLead >= 0 {
				return y
			}
			level := y + (next-y)*(lead/(lead-nextLead))
			if later := level > y+instant; later == (lead > 0) {
				return y
			} else if later {
				return level
			}
		}
		if a.points[i+1].Y == next {
			i++
		}
		if b.points[j+1].Y == next {
			j++
		}
		y, lead = next, nextLead
	}
	return math.Inf(1)
}

// cutChains cuts the polygons, turned by a right angle or not, into chains in the order of their tops.
func (r *Resolver) cutChains(polygons *vector.Polygons, turned bool) {
	// A point is in at most two chains, so their slices are never moved.
	r.points, r.chains = slices.Grow(r.points[:0], 2*len(polygons.Points)), r.chains[:0]
	for polygon := range polygons.All() {
		start, winding := len(r.points), 0
		last := turn(polygon[len(polygon)-1], turned)
		for _, p := range polygon {
			p = turn(p, turned)
			if p == last {
				continue
			}
			direction := cmp.Compare(p.Y, last.Y)
			if direction != winding {
				r.addChain(r.points[start:], winding)
				start, winding = len(r.points), direction
				if direction != 0 {
					r.points = append(r.points, last)
				}
			}
			if direction != 0 {
				r.points = append(r.points, p)
			}
			last = p
		}
		r.addChain(r.points[start:], winding)
	}
	slices.SortFunc(r.chains, func(a, b chain) int { return cmp.Compare(a.points[0].Y, b.points[0].Y) })
}

func turn(p vector.Point, turned bool) vector.Point {
	if turned {
		return vector.Pt(p.Y, -p.X)
	}
	return p
}

func (r *Resolver) addChain(points []vector.Point, winding int) {
	if winding == 0 {
		return
	}
	if winding < 0 {
		slices.Reverse(points)
	}
	c := chain{points: points, winding: winding, left: points[0].X, right: points[0].X}
	for _, p := range points {
		if p.X < c.left {
			c.left = p.X
		} else if p.X > c.right {
			c.right = p.X
		}
	}
	r.chains = append(r.chains, c)
}
