package raster

import (
	"image"

	"caskfilm/media/raster/kernel"
)

// Plane is one channel, row by row. Its samples are from 0 to [One].
type Plane struct {
	W, H int

	samples []int16
	stride  int
	buffer  *buffer
	work    *Workspace
}

// Row returns one line of a plane.
func (p Plane) Row(y int) []int16 { return p.samples[y*p.stride:][:p.W] }

func (p Plane) size() image.Point { return image.Pt(p.W, p.H) }

// blank returns a new plane of the same size.
func (p Plane) blank() Plane { return p.work.Plane(p.W, p.H) }

// part returns a view of a rectangle.
func (p Plane) part(r image.Rectangle) Plane {
	p.samples, p.W, p.H = p.samples[r.Min.Y*p.stride+r.Min.X:], r.Dx(), r.Dy()
	return p
}

// padded returns a copy of a rectangle, which has zeros where it reaches outside the plane.
func (p Plane) padded(r image.Rectangle) Plane {
	out, shared := p.work.Plane(r.Dx(), r.Dy()), r.Intersect(image.Rectangle{Max: p.size()})
	for y := r.Min.Y; y < r.Max.Y; y++ {
		row := out.Row(y - r.Min.Y)
		if y < shared.Min.Y || y >= shared.Max.Y {
			clear(row)
			continue
		}
		clear(row[:shared.Min.X-r.Min.X])
		copy(row[shared.Min.X-r.Min.X:], p.Row(y)[shared.Min.X:shared.Max.X])
		clear(row[shared.Max.X-r.Min.X:])
	}
	return out
}

func (p Plane) fill(value int16) Plane {
	for y := range p.H {
		kernel.Fill(p.Row(y), value)
	}
	return p
}

// repeated returns a view that has the first row so many times.
func (p Plane) repeated(rows int) Plane {
	p.H, p.stride = rows, 0
	return p
}

// flat returns a plane of one value, which takes the memory of a row and so is only to be read.
func (w *Workspace) flat(size image.Point, value int16) Plane {
	return w.Plane(size.X, 1).fill(value).repeated(size.Y)
}

func (p Plane) copyFrom(source Plane) Plane {
	for y := range p.H {
		copy(p.Row(y), source.Row(y))
	}
	return p
}

// lerp overwrites the plane with what lies a part of the way from one to another.
func (p Plane) lerp(from, to, part Plane) Plane {
	for y := range p.H {
		kernel.Lerp(p.Row(y), from.Row(y), to.Row(y), part.Row(y))
	}
	return p
}

// times returns the product of two planes.
func (p Plane) times(part Plane) Plane { return p.blank().lerp(p.work.flat(p.size(), 0), p, part) }

// halved averages each square of four.
func (p Plane) halved() Plane {
	half := p.work.Plane(p.W/2, p.H/2)
	for y := range half.H {
		kernel.Halve(half.Row(y), p.Row(2*y), p.Row(2*y+1))
	}
	return half
}
