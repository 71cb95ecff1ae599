package opticalflow

import (
	"math"
	"slices"
)

// resolveOcclusions works out what is in front, and gives a move to what is being covered, for which a search finds only nonsense.
func (m motion) resolveOcclusions() {
	forward, backward := m.forward.returning(m.backward), m.backward.returning(m.forward)
	m.forward.fillIn(m.forward.uncovered(forward, backward))
	m.backward.fillIn(m.backward.uncovered(backward, forward))
	m.forward.findDepths(forward, m.first, m.second)
	m.backward.findDepths(backward, m.second, m.first)
}

// returning says of each pixel whether the other field brings it back to where it started.
func (f *field) returning(back *field) []bool {
	returns := make([]bool, len(f.moves))
	for y := range f.height {
		for x, move := range f.moves[y*f.width:][:f.width] {
			there, inside := f.nearest(x, y, move)
			returns[y*f.width+x] = inside && back.moves[there].plus(move).length() < pixel+move.length()/16
		}
	}
	return returns
}

// uncovered says of each pixel whether the other picture may show it. A move that does not return may only be rough, as a limb's is.
// It is nonsense if it ends outside, on a pixel that is taken by another, or on one that is unlike it.
func (f *field) uncovered(returns, taken []bool) []bool {
	shown := slices.Clone(returns)
	for i, move := range f.moves {
		if !shown[i] {
			there, inside := f.nearest(i%f.width, i/f.width, move)
			shown[i] = inside && !taken[there] && f.errors[i] < unknownError
		}
	}
	return shown
}

// findDepths puts in front what both pictures show, which has less error than what is being covered.
// A fast thing also passes over ground that both show. It is known by a move that returns, and is not the ground's.
func (f *field) findDepths(returns []bool, from, to *picture) {
	const mostLead, covered = 12 * level, 24 * level
	ground, depths := f.usualMove(), slices.Clone(f.errors)
	for y := range f.height {
		for x, sample := range from.row(y) {
			switch i := y*f.width + x; {
			case !returns[i]:
				depths[i] += covered
			case f.moves[i].minus(ground).length() >= 4*pixel:
				asGround := abs(to.at(int32(x)*pixel+ground.x, int32(y)*pixel+ground.y) - int32(sample))
				depths[i] -= int16(min(asGround/2, mostLead))
			}
		}
	}
	f.depths = smoothed(depths, f.width, f.height)
}

// fillIn gives each pixel that is not known the move of the nearest that is, on whichever of its four sides that is most like the ground.
func (f *field) fillIn(known []bool) {
	ground := f.usualMove()
	least := slices.Repeat([]int32{math.MaxInt32}, len(known))
	sweep := func(first, step, count int) {
		last := -1
		for i := first; count > 0; i, count = i+step, count-1 {
			if known[i] {
				last = i
			} else if last >= 0 && f.moves[last].minus(ground).length() < least[i] {
				f.moves[i], least[i] = f.moves[last], f.moves[last].minus(ground).length()
			}
		}
	}
	for y := range f.height {
		sweep(y*f.width, 1, f.width)
		sweep((y+1)*f.width-1, -1, f.width)
	}
	for x := range f.width {
		sweep(x, f.width, f.height)
		sweep(len(known)-1-x, -f.width, f.height)
	}
}

// usualMove returns the median along each axis.
func (f *field) usualMove() vector {
	const every = 61
	var xs, ys []int32
	for i := 0; i < len(f.moves); i += every {
		xs, ys = append(xs, f.moves[i].x), append(ys, f.moves[i].y)
	}
	slices.Sort(xs)
	slices.Sort(ys)
	return vector{xs[len(xs)/2], ys[len(ys)/2]}
}
