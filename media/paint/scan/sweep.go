package scan

import (
	"math"
	"slices"
	"sort"

	"caskfilm/media/vector"
)

// sweepBudget is how many chains may be looked at, over all the heights. Past that, a tangle is quicker to sample.
func (r *Resolver) sweepBudget() int {
	const least, perChain, perSample = 500_000, 100, 4
	samples := r.totalHeight() / r.finestSlice()
	if !(samples < sampleBudget) {
		samples = sampleBudget
	}
	return least + perChain*len(r.chains) + perSample*int(samples)
}

// sweep moves a line down, stopping wherever a chain starts, ends or passes another. It reports whether it kept to its budget.
//
// The sides alternate along the line in whatever order the chains are. So rounding can misplace a sliver, but never leave a streak.
func (r *Resolver) sweep() bool {
	r.out.reset()
	r.active = r.active[:0]
	waiting, budget := r.chains, r.sweepBudget()
	for y := math.Inf(-1); len(waiting)+len(r.active) > 0; {
		r.arrivals, r.departures = r.arrivals[:0], r.departures[:0]
		r.dropEnded(y)
		for ; len(waiting) > 0 && waiting[0].top() <= y; waiting = waiting[1:] {
			x := waiting[0].points[0].X
			at := sort.Search(len(r.active), func(i int) bool { return r.active[i].advance(y) > x })
			r.active = slices.Insert(r.active, at, &waiting[0])
		}
		budget -= r.order(y)
		if budget < 0 {
			return false
		}
		next := r.chooseSides(y)
		r.join(y)
		y = next
		if len(waiting) > 0 {
			y = min(y, waiting[0].top())
		}
	}
	return true
}

func (r *Resolver) dropEnded(y float64) {
	kept := r.active[:0]
	for _, c := range r.active {
		if c.bottom() > y {
			kept = append(kept, c)
		} else {
			r.setSide(c, neither, y)
		}
	}
	r.active = kept
}

// order puts the chains from left to right as they are just below a height. It returns how many steps that took.
func (r *Resolver) order(y float64) (steps int) {
	for i := 0; i+1 < len(r.active); steps++ {
		a, b := r.active[i], r.active[i+1]
		if a.neighbour != b || a.passes <= y {
			a.neighbour, a.passes = b, passing(a, b, y, r.tolerance)
		}
		if a.passes > y {
			i++
			continue
		}
		r.active[i], r.active[i+1] = b, a
		a.neighbour, b.neighbour = nil, nil
		i = max(i-1, 0)
	}
	if len(r.active) > 0 {
		last := r.active[len(r.active)-1]
		last.neighbour, last.passes = nil, math.Inf(1)
	}
	return steps
}

// chooseSides says which chains bound the inside below a height, and returns how far down that holds.
func (r *Resolver) chooseSides(y float64) (until float64) {
	until = math.Inf(1)
	winding, wasInside := 0, false
	for _, c := range r.active {
		winding += c.winding
		now, inside := neither, r.inside(winding)
		if inside && !wasInside {
			now = leftSide
		} else if wasInside && !inside {
			now = rightSide
		}
		if now != c.side {
			r.setSide(c, now, y)
		}
		wasInside = inside
		if c.passes < until {
			until = c.passes
		}
		if c.bottom() < until {
			until = c.bottom()
		}
	}
	return until
}

// setSide ends the run that a chain has made, and starts another. Left sides run up, and right sides down.
func (r *Resolver) setSide(c *chain, to side, y float64) {
	here := vector.Pt(c.advance(y), y)
	if c.side != neither {
		start := len(r.out.points)
		r.out.points = append(append(r.out.points, c.from), c.points[c.fromEdge+1:c.at+1]...)
		r.out.addRun(here)
		if c.side == leftSide {
			slices.Reverse(r.out.points[start:])
		}
	}
	for _, arrives := range [2]bool{c.side == rightSide, to == leftSide} {
		if arrives {
			r.arrivals = append(r.arrivals, here.X)
		}
	}
	for _, departs := range [2]bool{c.side == leftSide, to == rightSide} {
		if departs {
			r.departures = append(r.departures, here.X)
		}
	}
	c.side, c.from, c.fromEdge = to, here, c.at
}

// join closes the boundary along the sweep line, from where runs have ended to where others start.
func (r *Resolver) join(y float64) {
	slices.Sort(r.arrivals)
	slices.Sort(r.departures)
	for i, from := range r.arrivals {
		if to := r.departures[i]; to != from {
			r.out.addRun(vector.Pt(from, y), vector.Pt(to, y))
		}
	}
}
