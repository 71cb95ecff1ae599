package opticalflow

// patch is a square of one picture that is sought in another.
type patch struct {
	from, to *picture
	x, y     int
}

// residual is by how much each sample of a patch is brighter where it has been moved to.
type residual [patchSide][patchSide]int32

// compare fills in the residual of a move, and returns the sum of its sizes. Most of a change in exposure is left out of that.
func (p *patch) compare(move vector, r *residual) (mismatch int32) {
	x := min(max(p.x+int(move.x>>fractionBits), -margin), p.to.width+margin-patchSide-1)
	y := min(max(p.y+int(move.y>>fractionBits), -margin), p.to.height+margin-patchSide-1)
	across, down := move.x&(pixel-1), move.y&(pixel-1)
	own, other := p.from.samples[p.from.offset(p.x, p.y):], p.to.samples[p.to.offset(x, y):]
	var above [patchSide]int32
	for i, line := 0, (*[patchSide + 1]int16)(other); i < patchSide; i++ {
		above[i] = int32(line[i])*(pixel-across) + int32(line[i+1])*across
	}
	var sum int32
	for row := range r {
		line, want := (*[patchSide + 1]int16)(other[(row+1)*p.to.stride:]), (*[patchSide]int16)(own[row*p.from.stride:])
		out := &r[row]
		for i := range patchSide {
			below := int32(line[i])*(pixel-across) + int32(line[i+1])*across
			out[i] = (above[i]*(pixel-down)+below*down+pixel*pixel/2)>>(2*fractionBits) - int32(want[i])
			above[i] = below
			sum += out[i]
		}
	}
	mean := sum / patchArea
	for row := range r {
		for _, difference := range &r[row] {
			mismatch += abs(difference - mean)
		}
	}
	return mismatch + abs(sum)/8
}

// slopes are a patch's gradients, twice over, and the sums of them and of their products.
type slopes struct {
	x, y       residual
	sumX, sumY int64
	xx, xy, yy int64
}

func (p *patch) slopes() (s slopes) {
	var sumX, sumY, xx, xy, yy int32
	stride := p.from.stride
	for row := range patchSide {
		above := p.from.samples[p.from.offset(p.x, p.y+row-1):]
		upper, line, lower := (*[patchSide]int16)(above), (*[patchSide + 2]int16)(above[stride-1:]), (*[patchSide]int16)(above[2*stride:])
		for i := range patchSide {
			x, y := int32(line[i+2]-line[i]), int32(lower[i]-upper[i])
			s.x[row][i], s.y[row][i] = x, y
			sumX, sumY = sumX+x, sumY+y
			xx, xy, yy = xx+x*x, xy+x*y, yy+y*y
		}
	}
	// Damping keeps a patch with one edge, or none, from sliding along it.
	const damping = patchArea * level * level
	s.sumX, s.sumY = int64(sumX), int64(sumY)
	s.xx = int64(xx) - s.sumX*s.sumX/patchArea + damping
	s.xy = int64(xy) - s.sumX*s.sumY/patchArea
	s.yy = int64(yy) - s.sumY*s.sumY/patchArea + damping
	return s
}

// descent returns by how much a move overshoots, to judge by its residual. It is one Gauss-Newton step.
func (s *slopes) descent(r *residual) vector {
	var sum, alongX, alongY int32
	for row := range r {
		for i, difference := range &r[row] {
			sum += difference
			alongX += difference * s.x[row][i]
			alongY += difference * s.y[row][i]
		}
	}
	x, y := int64(alongX)-s.sumX*int64(sum)/patchArea, int64(alongY)-s.sumY*int64(sum)/patchArea
	scale := max((s.xx*s.yy-s.xy*s.xy)/(2*pixel), 1)
	const reach = 2 * pixel
	return vector{int32(min(max((s.yy*x-s.xy*y)/scale, -reach), reach)), int32(min(max((s.xx*y-s.xy*x)/scale, -reach), reach))}
}
