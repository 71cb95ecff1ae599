package scan

import (
	"cmp"
	"slices"

	"caskfilm/media/vector"
)

// About how many times the sampled lines may meet a chain, and how many boxes may come of that.
const sampleBudget, boxBudget = 2_000_000, 100_000

// sample takes a tangle with too many crossings as thin slices, each of which is inside where its middle line is.
func (r *Resolver) sample() {
	top, bottom := r.chains[0].top(), r.chains[0].bottom()
	for i := range r.chains {
		bottom = max(bottom, r.chains[i].bottom())
	}
	step := max(r.finestSlice(), max(r.totalHeight(), bottom-top)/sampleBudget)
	for !r.slice(top, bottom, step) {
		step *= 2
	}
}

func (r *Resolver) finestSlice() float64 { return 4 * r.tolerance }

func (r *Resolver) totalHeight() (total float64) {
	for i := range r.chains {
		total += r.chains[i].bottom() - r.chains[i].top()
	}
	return total
}

// slice reports whether slices of some thickness keep to the budget.
func (r *Resolver) slice(top, bottom, step float64) bool {
	r.out.reset()
	waiting, active := r.chains, r.active[:0]
	for line := 0; top+float64(line)*step < bottom; line++ {
		if len(r.out.ends) > boxBudget {
			return false
		}
		upper, lower := top+float64(line)*step, top+float64(line+1)*step
		middle := (upper + lower) / 2
		for ; len(waiting) > 0 && waiting[0].top() <= middle; waiting = waiting[1:] {
			waiting[0].at = 0
			active = append(active, &waiting[0])
		}
		active = slices.DeleteFunc(active, func(c *chain) bool { return c.bottom() <= middle })
		for _, c := range active {
			c.from.X = c.advance(middle)
		}
		slices.SortFunc(active, func(a, b *chain) int { return cmp.Compare(a.from.X, b.from.X) })
		winding, left := 0, 0.0
		for _, c := range active {
			wasInside, right := r.inside(winding), c.from.X
			winding += c.winding
			if !wasInside {
				left = right
			} else if !r.inside(winding) {
				corner := vector.Pt(left, upper)
				r.out.addRun(corner, vector.Pt(right, upper), vector.Pt(right, lower), vector.Pt(left, lower), corner)
			}
		}
	}
	return true
}
