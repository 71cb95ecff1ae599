package opticalflow

import (
	"cmp"
	"slices"
)

// A small thing that moves far is lost in the smallest copies of a picture, and is out of reach of descent in the larger ones.
// So the patches that fit worst are sought at every place for a long way around.
const (
	leapSide  = 320 // the longer side of the largest copy in which that is done
	leapReach = 36  // pixels
	maxLeaps  = 24
	// badFit is the least cost of a patch that has not been found.
	badFit = 5 * level * patchArea
)

// leap seeks the worst patches afar.
func (g *patchGrid) leap() {
	for _, i := range g.worstPatches() {
		p := g.patch(i)
		var r residual
		before := p.compare(g.moves[i], &r)
		move := p.likestWithin(leapReach)
		after, slopes := p.compare(move, &r), p.slopes()
		finer := move.minus(slopes.descent(&r))
		if mismatch := p.compare(finer, &r); mismatch < after {
			move, after = finer, mismatch
		}
		if after < before/2 {
			g.moves[i] = move
			g.spread(i)
		}
	}
}

// worstPatches lists some that fit badly, no two of them side by side.
func (g *patchGrid) worstPatches() (worst []int) {
	var bad []int
	for i, cost := range g.costs {
		if cost > badFit {
			bad = append(bad, i)
		}
	}
	slices.SortStableFunc(bad, func(a, b int) int { return cmp.Compare(g.costs[b], g.costs[a]) })
	for _, i := range bad {
		beside := func(j int) bool {
			return max(abs(int32(i%g.columns-j%g.columns)), abs(int32(i/g.columns-j/g.columns))) <= 1
		}
		if len(worst) < maxLeaps && !slices.ContainsFunc(worst, beside) {
			worst = append(worst, i)
		}
	}
	return worst
}

// spread gives a patch's move to all those joined to it that it fits much better than their own.
func (g *patchGrid) spread(from int) {
	var r residual
	move := g.moves[from]
	for queue := []int{from}; len(queue) > 0; queue = queue[1:] {
		for _, step := range []int{-1, 1, -g.columns, g.columns} {
			i := queue[0] + step
			if uint(i) >= uint(len(g.moves)) || g.moves[i].minus(move).length() < pixel {
				continue
			}
			if p := g.patch(i); p.compare(move, &r) < p.compare(g.moves[i], &r)*3/4 {
				g.moves[i], queue = move, append(queue, i)
			}
		}
	}
}

// likestWithin returns the move, in whole pixels, that leads to the place that is most like the patch.
func (p *patch) likestWithin(reach int) (best vector) {
	least := int32(1 << 30)
	own := p.from.samples[p.from.offset(p.x, p.y):]
	for y := max(p.y-reach, -patchStride); y <= min(p.y+reach, p.to.height-patchStride); y++ {
		for x := max(p.x-reach, -patchStride); x <= min(p.x+reach, p.to.width-patchStride); x++ {
			other := p.to.samples[p.to.offset(x, y):]
			move := vector{int32(x-p.x) * pixel, int32(y-p.y) * pixel}
			sum := move.length() * level / pixel // of places that are alike, the nearest wins
			for row := 0; row < patchSide && sum < least; row++ {
				there := (*[patchSide]int16)(other[row*p.to.stride:])
				for i, sample := range (*[patchSide]int16)(own[row*p.from.stride:]) {
					sum += abs(int32(there[i] - sample))
				}
			}
			if sum < least {
				best, least = move, sum
			}
		}
	}
	return best
}
