package opticalflow

import "caskfilm/media/raster"

// isCut reports whether two frames, between small copies of which this is the motion, are of different shots.
// They are if motion cannot account for most of their edges, or for a change that is larger than their detail.
func (m motion) isCut(from, to *raster.Frame) bool {
	var pixels, edges, lostEdges, detail, change int32
	colourChange := m.colourChange(from, to)
	f := m.forward
	for y := range f.height {
		for x, move := range f.moves[y*f.width:][:f.width] {
			there, inside := f.nearest(x, y, move)
			if !inside {
				continue
			}
			misfit := int32(f.errors[y*f.width+x])
			contrast := max(m.first.contrast(x, y), m.second.contrast(there%f.width, there/f.width))
			pixels, detail, change = pixels+1, detail+contrast, change+misfit+colourChange(x, y, move)
			if contrast <= 6*level {
				continue
			}
			edges++
			if returns := m.backward.moves[there].plus(move).length() < pixel; !returns || misfit > contrast/2+4*level {
				lostEdges++
			}
		}
	}
	return edges > pixels/20 && lostEdges > edges*2/3 || change > pixels*8*level+detail*2/3
}

// contrast is how much a picture changes across a pixel.
func (p *picture) contrast(x, y int) int32 {
	i := p.offset(x, y)
	return abs(int32(p.samples[i+1]-p.samples[i-1])) + abs(int32(p.samples[i+p.stride]-p.samples[i-p.stride]))
}

// colourChange returns a function that says how unlike a pixel's colour is to that at the end of a move.
func (m motion) colourChange(from, to *raster.Frame) func(x, y int, move vector) int32 {
	// Colour has half the samples already, and so is smaller than a picture that has not been halved.
	times, divisor := m.first.shrink-1, int32(1)
	if times < 0 {
		times, divisor = 0, 2
	}
	fromU, fromV := from.Chroma()
	toU, toV := to.Chroma()
	pairs := [2][2]*picture{{shrunk(fromU, times), shrunk(toU, times)}, {shrunk(fromV, times), shrunk(toV, times)}}
	return func(x, y int, move vector) (change int32) {
		here := vector{int32(x) * pixel, int32(y) * pixel}
		there := here.plus(move)
		for _, pair := range pairs {
			change += abs(pair[0].at(here.x/divisor, here.y/divisor) - pair[1].at(there.x/divisor, there.y/divisor))
		}
		return change
	}
}
