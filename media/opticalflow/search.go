package opticalflow

// Patches overlap by half, so each pixel is in four.
const (
	patchSide   = 8
	patchStride = patchSide / 2
	patchArea   = patchSide * patchSide
)

// search finds where each pixel of one picture is in another, starting from a field of half the size if there is one.
//
// This is dense inverse search, after Kroeger, Timofte, Dai and Van Gool. Each patch takes the best of its neighbours' moves and
// improves it by gradient descent. Each pixel then follows those of its patches that fit it best.
func search(from, to *picture, coarse *field) *field {
	grid := patchGrid{from: from, to: to, columns: (from.width-1)/patchStride + 2, rows: (from.height-1)/patchStride + 2}
	grid.moves, grid.costs = make([]vector, grid.columns*grid.rows), make([]int32, grid.columns*grid.rows)
	for i := 0; coarse != nil && i < len(grid.moves); i++ {
		under, _ := coarse.nearest(i%grid.columns*patchStride/2, i/grid.columns*patchStride/2, vector{})
		grid.moves[i] = coarse.moves[under].plus(coarse.moves[under])
	}
	for i := range grid.moves {
		grid.improve(i, -1)
	}
	if side := from.longerSide(); side > cutSide && side <= leapSide {
		grid.leap()
	}
	for i := range grid.moves {
		grid.improve(len(grid.moves)-1-i, 1)
	}
	dropStrays(grid.moves, grid.columns)
	return grid.densified()
}

// patchGrid has a move for each patch. The first is centred on the picture's corner.
type patchGrid struct {
	from, to      *picture
	columns, rows int
	moves         []vector
	// costs say how badly each fitted when it was last improved.
	costs []int32
}

func (g *patchGrid) patch(i int) patch {
	return patch{from: g.from, to: g.to, x: (i%g.columns - 1) * patchStride, y: (i/g.columns - 1) * patchStride}
}

// improve tries the moves of a patch's neighbours on one side, which have just been improved themselves, and then descends.
func (g *patchGrid) improve(i, side int) {
	const maxSteps = 6
	column, row := i%g.columns, i/g.columns
	p := g.patch(i)
	candidates := [...]vector{g.moves[i], g.moves[i], {}}
	if uint(column+side) < uint(g.columns) {
		candidates[0] = g.moves[i+side]
	}
	if uint(row+side) < uint(g.rows) {
		candidates[1] = g.moves[i+side*g.columns]
	}
	// Straying from the neighbours has a price, so that noise does not lead a plain patch away.
	cost := func(move vector, mismatch int32) int32 {
		if move == (vector{}) { // reading between pixels smooths noise, which would make any small move seem better than none
			mismatch -= mismatch / 8
		}
		const perPixel, most = 96, 8 * pixel
		return mismatch + (min(move.minus(candidates[0]).length(), most)+min(move.minus(candidates[1]).length(), most))*perPixel/pixel
	}
	var residuals [2]residual
	best, trial := &residuals[0], &residuals[1]
	move := g.moves[i]
	least := cost(move, p.compare(move, best))
	try := func(other vector) bool {
		if other.minus(move).length() < pixel/32 {
			return false
		}
		c := cost(other, p.compare(other, trial))
		if c >= least {
			return false
		}
		move, least, best, trial = other, c, trial, best
		return true
	}
	for _, candidate := range candidates {
		if candidate.minus(move).length() > pixel/4 || candidate == (vector{}) {
			try(candidate)
		}
	}
	if side < 0 || move != g.moves[i] {
		slopes := p.slopes()
		for step := 0; step < maxSteps && try(move.minus(slopes.descent(best))); step++ {
		}
	}
	g.moves[i], g.costs[i] = move, least
}

// unknownError is that of a pixel which leaves the picture: worse than a match, and better than being covered.
const unknownError = 6 * level

// densified gives each pixel the mean of its patches' moves, weighted by how well each fits it.
func (g *patchGrid) densified() *field {
	width, height := g.from.width, g.from.height
	f := &field{width: width, height: height, moves: make([]vector, width*height), errors: make([]int16, width*height)}
	for y := range height {
		upper := g.moves[y/patchStride*g.columns:]
		lower := upper[g.columns:]
		for x, sample := range g.from.row(y) {
			misfit := func(move vector) int32 {
				return abs(g.to.at(int32(x)*pixel+move.x, int32(y)*pixel+move.y) - int32(sample))
			}
			column := x / patchStride
			move := meanByFit([4]vector{upper[column], upper[column+1], lower[column], lower[column+1]}, misfit)
			f.moves[y*width+x], f.errors[y*width+x] = move, unknownError
			if _, inside := f.nearest(x, y, move); inside {
				f.errors[y*width+x] = int16(misfit(move))
			}
		}
	}
	return f
}

func meanByFit(moves [4]vector, misfit func(vector) int32) vector {
	if moves[0].minus(moves[3]).length()+moves[1].minus(moves[2]).length()+moves[0].minus(moves[1]).length() < pixel/2 {
		return moves[0].plus(moves[1]).plus(moves[2]).plus(moves[3]).after(whole / 4)
	}
	var weights [4]int32
	best := 0
	for i, move := range moves {
		if weights[i] = 1 + 2048/max(misfit(move), 2*level); weights[i] > weights[best] {
			best = i
		}
	}
	// Moves that are far apart belong to different things, and their mean to neither.
	const sameThing = 6 * pixel
	var sum vector
	var total int32
	for i, move := range moves {
		if move.minus(moves[best]).length() < sameThing {
			sum, total = sum.plus(vector{move.x * weights[i], move.y * weights[i]}), total+weights[i]
		}
	}
	return vector{sum.x / total, sum.y / total}
}
