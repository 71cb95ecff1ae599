package raster

import (
	"image"
	"math"
	"slices"

	"caskfilm/media/raster/kernel"
)

// Sampler shows planes through a map, a tile at a time. It may be used by many goroutines. Beyond a plane's edges, they are repeated.
type Sampler struct {
	source    Affine
	area      image.Rectangle
	tileWidth int
	// A shift by whole pixels is a copy.
	isShift bool
	shift   image.Point
	// Any other upright map is a cubic filter along each axis. The rest interpolate, so they should not shrink the planes by much.
	columns []kernel.Taps
	rows    taps
}

// NewSampler takes the map from an area, which is whole tiles wide, to planes of a size. They have at least two samples each way.
func NewSampler(source Affine, size image.Point, area image.Rectangle, tileWidth int) *Sampler {
	s := &Sampler{source: source, area: area, tileWidth: tileWidth}
	if !source.axisAligned() {
		return s
	}
	start := source.Apply(PointOf(area.Min))
	s.shift = image.Pt(int(math.Round(source.X)), int(math.Round(source.Y)))
	drift := math.Abs(source.XX-1)*float64(size.X) + math.Abs(source.YY-1)*float64(size.Y)
	s.isShift = drift+PointOf(s.shift).Sub(Point{source.X, source.Y}).Length() < epsilon
	if s.isShift {
		return s
	}
	// A picture that is squeezed to nothing need not be averaged over more than the whole of it.
	filterFor := func(step float64, length int) filter { return cubic(min(math.Abs(step), float64(length))) }
	s.rows.set(axis{samples: area.Dy(), start: start.Y, step: source.YY, filter: filterFor(source.YY, size.Y)}, size.Y)
	var across taps
	across.set(axis{samples: area.Dx(), start: start.X, step: source.XX, filter: filterFor(source.XX, size.X)}, size.X)
	s.columns = make([]kernel.Taps, area.Dx()/tileWidth)
	for i := range s.columns {
		left, right := i*tileWidth, (i+1)*tileWidth
		s.columns[i].Set(across.first[left:right], across.weights[left*across.count:right*across.count])
	}
	return s
}

// SamplerScratch is the memory that one goroutine samples in.
type SamplerScratch struct {
	samples []int16
	rows    [][]int16
}

// Sample makes some rows of a tile, one after another, from their top left corner. The plane's rows do not share memory.
func (s *Sampler) Sample(out []int16, corner image.Point, p *Plane, scratch *SamplerScratch) {
	width, height := s.tileWidth, len(out)/s.tileWidth
	if s.isShift {
		p.copyOut(out, width, corner.Add(s.shift))
		return
	}
	if s.columns == nil {
		s.warp(out, corner, p, scratch)
		return
	}
	corner = corner.Sub(s.area.Min)
	firsts := s.rows.first[corner.Y:][:height]
	top := int(min(firsts[0], firsts[height-1]))
	count := int(max(firsts[0], firsts[height-1])) + s.rows.count - top
	scratch.samples = slices.Grow(scratch.samples[:0], count*width)[:count*width]
	scratch.rows = scratch.rows[:0]
	for y := range count {
		row := scratch.samples[y*width:][:width]
		s.columns[corner.X/width].Resample(row, p.samples[(top+y)*p.stride:], math.MinInt16, math.MaxInt16)
		scratch.rows = append(scratch.rows, row)
	}
	down := kernel.Filter(nil)
	for y, first := range firsts {
		down.Weights = s.rows.run(corner.Y + y)
		down.Apply(out[y*width:][:width], scratch.rows[int(first)-top:]...)
	}
}

// warp interpolates each row. Where the plane is so enlarged that several lie within half a sample, only one of them is looked up,
// and the rest are blended from their neighbours.
func (s *Sampler) warp(out []int16, corner image.Point, p *Plane, scratch *SamplerScratch) {
	const mostApart = 8
	width, height := s.tileWidth, len(out)/s.tileWidth
	centres := Translation(Point{X: 0.5, Y: 0.5}).Then(s.source).Then(Translation(Point{X: -0.5, Y: -0.5}))
	apart := int(min(0.5/math.Hypot(s.source.XY, s.source.YY), mostApart))
	if apart < 2 {
		for y := range height {
			p.warpRun(out[y*width:][:width], centres, corner.Add(image.Pt(0, y)))
		}
		return
	}
	scratch.samples = slices.Grow(scratch.samples[:0], (2+apart)*width)[:(2+apart)*width]
	above, below, shares := scratch.samples[:width], scratch.samples[width:2*width], scratch.samples[2*width:]
	for step := range apart {
		kernel.Fill(shares[step*width:][:width], int16(step*kernel.One/apart))
	}
	// The rows that are looked up are the same whichever tile asks.
	step := (corner.Y - s.area.Min.Y) % apart
	p.warpRun(below, centres, corner.Sub(image.Pt(0, step)))
	for y := range height {
		if y == 0 || step == 0 {
			above, below = below, above
			p.warpRun(below, centres, corner.Add(image.Pt(0, y-step+apart)))
		}
		kernel.Lerp(out[y*width:][:width], above, below, shares[step*width:][:width])
		step = (step + 1) % apart
	}
}

// copyOut fills rows of a width from a corner on.
func (p *Plane) copyOut(out []int16, width int, corner image.Point) {
	left, right := min(max(-corner.X, 0), width), min(max(p.W-corner.X, 0), width)
	for y := range len(out) / width {
		to, from := out[y*width:][:width], p.samples[min(max(corner.Y+y, 0), p.H-1)*p.stride:][:p.W]
		if left < right {
			copy(to[left:right], from[corner.X+left:])
		}
		if right-left < width {
			kernel.Fill(to[:left], from[0])
			kernel.Fill(to[right:], from[p.W-1])
		}
	}
}
