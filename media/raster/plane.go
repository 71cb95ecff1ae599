package raster

import (
	"image"

	"caskfilm/media/raster/kernel"
)

// Plane is one channel, row by row. Its samples are from 0 to [One].
//
// Most rows in the alpha of a card or a title are the same as the one above. Such rows share memory, and are worked out once.
type Plane struct {
	W, H int

	samples []int16
	stride  int
	// rowIndex has, for each row, the one in memory that holds it. It is nil if each has its own.
	rowIndex []int32
	buffer   *buffer
	work     *Workspace
}

// Row returns one line of a plane.
func (p Plane) Row(y int) []int16 {
	if p.rowIndex != nil {
		y = int(p.rowIndex[y])
	}
	return p.samples[y*p.stride:][:p.W]
}

// From returns the samples from a place on, in a plane whose rows do not share memory.
func (p *Plane) From(corner image.Point) kernel.Grid {
	return kernel.Grid{Samples: p.samples, Origin: corner.Y*p.stride + corner.X, Stride: p.stride}
}

// sameAsAbove reports whether a row is the same as the one above. That is quick if they share memory, or differ early.
func (p Plane) sameAsAbove(y int) bool { return y > 0 && kernel.Equal(p.Row(y), p.Row(y-1)) }

// shareRowAbove makes a row of a new plane the same as the one above.
func (p *Plane) shareRowAbove(y int) {
	if p.rowIndex == nil {
		p.rowIndex = make([]int32, p.H)
		for row := range p.rowIndex {
			p.rowIndex[row] = int32(row)
		}
	}
	p.rowIndex[y] = p.rowIndex[y-1]
}

// strided returns the plane with its rows a stride apart.
func (p Plane) strided() Plane {
	if p.rowIndex == nil {
		return p
	}
	return p.blank().copyFrom(p)
}

func (p Plane) size() image.Point { return image.Pt(p.W, p.H) }

// blank returns a new plane of the same size.
func (p Plane) blank() Plane { return p.work.Plane(p.W, p.H) }

// subPlane returns a view of a rectangle.
func (p Plane) subPlane(r image.Rectangle) Plane {
	p.W, p.H = r.Dx(), r.Dy()
	if p.rowIndex != nil {
		p.samples, p.rowIndex = p.samples[r.Min.X:], p.rowIndex[r.Min.Y:]
	} else {
		p.samples = p.samples[r.Min.Y*p.stride+r.Min.X:]
	}
	return p
}

// padded returns a copy of a rectangle, which has zeros where it reaches outside the plane.
func (p Plane) padded(r image.Rectangle) Plane {
	out, shared := p.work.Plane(r.Dx(), r.Dy()), r.Intersect(image.Rectangle{Max: p.size()})
	for y := r.Min.Y; y < r.Max.Y; y++ {
		switch row := out.Row(y - r.Min.Y); {
		case y < shared.Min.Y || y >= shared.Max.Y:
			clear(row)
		case y > shared.Min.Y && p.sameAsAbove(y):
			out.shareRowAbove(y - r.Min.Y)
		default:
			clear(row[:shared.Min.X-r.Min.X])
			copy(row[shared.Min.X-r.Min.X:], p.Row(y)[shared.Min.X:shared.Max.X])
			clear(row[shared.Max.X-r.Min.X:])
		}
	}
	return out
}

func (p Plane) fill(value int16) Plane {
	for y := range p.H {
		kernel.Fill(p.Row(y), value)
	}
	return p
}

// flat returns a plane of one value, which takes the memory of a row and so is only to be read.
func (w *Workspace) flat(size image.Point, value int16) Plane {
	p := w.Plane(size.X, 1).fill(value)
	p.H, p.stride = size.Y, 0
	return p
}

func (p Plane) copyFrom(source Plane) Plane {
	for y := range p.H {
		copy(p.Row(y), source.Row(y))
	}
	return p
}

// lerp returns what lies a part of the way to another plane.
func (p Plane) lerp(to, part Plane) Plane {
	out := p.blank()
	for y := range out.H {
		if to.sameAsAbove(y) && p.sameAsAbove(y) && part.sameAsAbove(y) {
			out.shareRowAbove(y)
		} else {
			kernel.Lerp(out.Row(y), p.Row(y), to.Row(y), part.Row(y))
		}
	}
	return out
}

// times returns the product of two planes.
func (p Plane) times(part Plane) Plane { return p.work.flat(p.size(), 0).lerp(p, part) }

// halved averages each square of four.
func (p Plane) halved() Plane {
	half, equal := p.work.Plane(p.W/2, p.H/2), equalRows{plane: p}
	for y := range half.H {
		if y > 0 && equal.same(2*y-2, 2*y+1) {
			half.shareRowAbove(y)
		} else {
			kernel.Halve(half.Row(y), p.Row(2*y), p.Row(2*y+1))
		}
	}
	return half
}

// equalRows finds runs of rows that are the same.
type equalRows struct {
	plane Plane
	// The rows from first to last are the same, and none below has been looked at.
	first, last int
}

// same reports whether some rows are all the same. It is asked from the top down.
func (l *equalRows) same(first, last int) bool {
	if l.last < first {
		l.first, l.last = first, first
	}
	for l.last < last {
		l.last++
		if !l.plane.sameAsAbove(l.last) {
			l.first = l.last
		}
	}
	return l.first <= first
}
