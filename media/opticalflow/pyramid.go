package opticalflow

import (
	"caskfilm/media/raster"
	"caskfilm/media/raster/kernel"
)

// A place is counted in parts of a pixel.
const (
	fractionBits = 6
	pixel        = 1 << fractionBits
)

// level is one step of an 8-bit picture, in the 10 bits that motion is sought in.
const level = 4

// margin is how far a picture's edges are repeated, so that a patch can be read without a check.
const margin = 2 * patchSide

// picture is a small copy of a plane.
type picture struct {
	width, height, stride int
	// shrink is how many times the plane was halved.
	shrink  int
	samples []int16
}

func (p *picture) longerSide() int { return max(p.width, p.height) }

// offset returns where a sample is kept.
func (p *picture) offset(x, y int) int { return (y+margin)*p.stride + x + margin }

func (p *picture) row(y int) []int16 { return p.samples[p.offset(0, y):][:p.width] }

// at interpolates at a place. Beyond the edges, they are repeated.
func (p *picture) at(x, y int32) int32 {
	x, y = min(max(x, 0), int32(p.width-1)*pixel), min(max(y, 0), int32(p.height-1)*pixel)
	s := p.samples[p.offset(int(x>>fractionBits), int(y>>fractionBits)):]
	across, down := x%pixel, y%pixel
	upper := int32(s[0])*(pixel-across) + int32(s[1])*across
	lower := int32(s[p.stride])*(pixel-across) + int32(s[p.stride+1])*across
	return (upper*(pixel-down) + lower*down + pixel*pixel/2) >> (2 * fractionBits)
}

// newPicture makes one whose rows a function fills.
func newPicture(width, height, shrink int, fill func(y int, row []int16)) *picture {
	p := &picture{width: width, height: height, stride: width + 2*margin, shrink: shrink}
	p.samples = make([]int16, p.stride*(height+2*margin))
	padded := func(y int) []int16 { return p.samples[p.offset(-margin, y):][:p.stride] }
	for y := range height {
		row := p.row(y)
		fill(y, row)
		kernel.Fill(padded(y)[:margin], row[0])
		kernel.Fill(padded(y)[margin+width:], row[width-1])
	}
	for y := range margin {
		copy(padded(-1-y), padded(0))
		copy(padded(height+y), padded(height-1))
	}
	return p
}

// shrunk returns a plane that has been halved some times, each sample the mean of a square.
func shrunk(plane raster.Plane, times int) *picture {
	// Each halving takes two rows of the one before it.
	pairs := make([][2][]int16, times+1)
	for i := range pairs {
		pairs[i] = [2][]int16{make([]int16, plane.W>>i), make([]int16, plane.W>>i)}
	}
	var rowOf func(times, y int) []int16
	rowOf = func(times, y int) []int16 {
		if times == 0 {
			return plane.Row(y)
		}
		kernel.Halve(pairs[times][y%2], rowOf(times-1, 2*y), rowOf(times-1, 2*y+1))
		return pairs[times][y%2]
	}
	return newPicture(plane.W>>times, plane.H>>times, times, func(y int, row []int16) {
		for x, sample := range rowOf(times, y) {
			row[x] = sample >> (kernel.Bits - 10)
		}
	})
}

// halved smooths as it shrinks, so that fine patterns do not seem to move the wrong way.
func (p *picture) halved() *picture {
	return newPicture(p.width/2, p.height/2, p.shrink+1, func(y int, row []int16) {
		above := p.samples[p.offset(-1, 2*y-1):]
		column := func(x int) int32 {
			return int32(above[x]) + 3*int32(above[x+p.stride]+above[x+2*p.stride]) + int32(above[x+3*p.stride])
		}
		first, second := column(0), column(1)
		for x := range row {
			third, fourth := column(2*x+2), column(2*x+3)
			row[x] = int16((first + 3*(second+third) + fourth + 32) >> 6)
			first, second = third, fourth
		}
	})
}

// halvingsTo counts those that bring a plane's longer side down to some length.
func halvingsTo(plane raster.Plane, side int) (times int) {
	for max(plane.W, plane.H)>>times > side && min(plane.W, plane.H)>>times >= 4 {
		times++
	}
	return times
}

// newPyramid returns ever smaller copies of a plane, from the size at which motion is found down to one of a few patches.
func newPyramid(plane raster.Plane) []*picture {
	pyramid := []*picture{shrunk(plane, halvingsTo(plane, motionSide))}
	for top := pyramid[0]; top.longerSide() > 4*patchSide && min(top.width, top.height) >= 4; top = pyramid[len(pyramid)-1] {
		pyramid = append(pyramid, top.halved())
	}
	return pyramid
}
