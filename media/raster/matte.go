package raster

import (
	"image"
	"math"
)

// Matte has a fraction for each pixel of a frame.
type Matte struct{ full, half Plane }

func matteOf(full Plane) Matte { return Matte{full: full, half: full.halved()} }

// Retained returns the matte in memory that its workspace will not take back.
func (m Matte) Retained() Matte {
	m.full = m.full.padded(image.Rectangle{Max: m.full.size()}) // which finds the rows that repeat
	m.full.buffer.retained, m.half.buffer.retained = true, true
	return m
}

// of returns the matte at the size of a plane.
func (m Matte) of(plane int) Plane {
	if subsampling[plane] == 1 {
		return m.full
	}
	return m.half
}

// Shape describes a matte, so that few of its pixels need be worked out.
type Shape struct {
	// Coverage gives the fraction at a point.
	Coverage func(Point) float64
	// Clearance gives a distance from a point within which the coverage is sure not to change.
	Clearance func(Point) float64
	// Softness is the width of the narrowest edge, if the coverage eases in and out of every edge.
	Softness float64
}

// Matte draws a shape. A soft one is drawn small and enlarged.
func (w *Workspace) Matte(size image.Point, shape Shape) Matte {
	// An edge needs so many samples across it to come out right to a level of ten bits or so.
	const samplesAcross, maxStep, margin = 16, 16, 2
	step := min(shape.Softness/samplesAcross, maxStep)
	if step <= 1 {
		full := w.Plane(size.X, size.Y)
		shape.draw(full, Point{}, 1)
		return matteOf(full)
	}
	small := w.Plane(int(float64(size.X)/step)+1+2*margin, int(float64(size.Y)/step)+1+2*margin)
	shape.draw(small, Point{X: -margin * step, Y: -margin * step}, step)
	return matteOf(small.stretched(RectAt(Point{X: margin, Y: margin}, PointOf(size).Times(1/step)), size))
}

// draw fills a plane whose corner is at a point, and whose samples are a step apart. It halves it until each part is plain or small.
func (s Shape) draw(p Plane, corner Point, step float64) {
	const minSamples = 8
	if p.W*p.H <= minSamples {
		for y := range p.H {
			row := p.Row(y)
			for x := range row {
				row[x] = coverage(s.Coverage(Point{X: corner.X + (float64(x)+0.5)*step, Y: corner.Y + (float64(y)+0.5)*step}))
			}
		}
		return
	}
	centre := corner.Add(PointOf(p.size()).Times(step / 2))
	if s.Clearance(centre) >= PointOf(image.Pt(p.W-1, p.H-1)).Length()*step/2 {
		p.fill(coverage(s.Coverage(centre)))
		return
	}
	first, second := image.Rect(0, 0, p.W, p.H/2), image.Rect(0, p.H/2, p.W, p.H)
	if p.W > p.H {
		first, second = image.Rect(0, 0, p.W/2, p.H), image.Rect(p.W/2, 0, p.W, p.H)
	}
	s.draw(p.subPlane(first), corner, step)
	s.draw(p.subPlane(second), corner.Add(PointOf(second.Min).Times(step)), step)
}

// SeparableMatte returns the matte that is one function of x times another of y.
func (w *Workspace) SeparableMatte(size image.Point, across, down func(float64) float64) Matte {
	line, full := w.Plane(size.X, 1), w.Plane(size.X, size.Y)
	for x := range size.X {
		line.Row(0)[x] = coverage(across(float64(x) + 0.5))
	}
	above := int16(-1)
	for y := range size.Y {
		part := coverage(down(float64(y) + 0.5))
		if part == above {
			full.shareRowAbove(y)
		} else {
			multiplier(part).Apply(full.Row(y), line.Row(0))
		}
		above = part
	}
	return matteOf(full)
}

// BandClearance returns the clearance of a shape that changes only while a signed distance is from least to most.
func BandClearance(distance, least, most float64) float64 {
	return math.Max(least-distance, distance-most)
}
