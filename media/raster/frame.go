// Package raster is the compositor's pixels: frames as video stores them, and the operations that place and mix them.
//
// Frames stay in limited-range 4:2:0, as they are decoded and encoded, so what no effect touches is never converted.
// Their samples have 14 bits whatever the film's depth, so there is one of each operation.
package raster

import (
	"image"
	"math"
	"slices"

	"caskfilm/media/colourspace"
	"caskfilm/media/raster/kernel"
)

// The planes of a frame. Alpha is kept at the size of the colour planes too.
const (
	Y = iota
	U
	V
	A
	halfA
)

const opaquePlanes, allPlanes = 3, 5

var (
	// subsampling is how many pixels each plane's samples stand for, along each side.
	subsampling = [...]int{1, 2, 2, 1, 2}
	// alphaOf names the alpha that has each plane's size.
	alphaOf = [...]int{A, halfA, halfA, A, halfA}
)

// Frame is a picture with even sides: three planes if it is opaque, and otherwise five, premultiplied by their alpha.
// A frame may be shared, so nothing changes one that it did not make. It lasts until its workspace is reset.
type Frame struct {
	planes []Plane
	// The planes are in a space, and have yet to go through some grades. [Frame.Resolved] does both at once.
	space  colourspace.Space
	grades []colourspace.Grade
	// highlights says that there is HDR footage in the picture.
	highlights bool
}

func (w *Workspace) frame(size image.Point, planes int) *Frame {
	frame := &Frame{planes: make([]Plane, planes), space: w.space}
	for i := range frame.planes {
		frame.planes[i] = w.Plane(size.X/subsampling[i], size.Y/subsampling[i])
	}
	return frame
}

// Transparent returns a transparent frame.
func (w *Workspace) Transparent(size image.Point) *Frame {
	return w.uniform(size, make([]int16, allPlanes))
}

// Solid returns an opaque frame of one colour.
func (w *Workspace) Solid(size image.Point, colour colourspace.RGB) *Frame {
	coded := YUVOf(colour, w.space)
	return w.uniform(size, coded[:])
}

func (w *Workspace) uniform(size image.Point, values []int16) *Frame {
	frame := &Frame{planes: make([]Plane, len(values)), space: w.space}
	for i, value := range values {
		frame.planes[i] = w.flat(size.Div(subsampling[i]), value)
	}
	return frame
}

// Workspace is where the frame was made, and where those that are made from it will be.
func (f *Frame) Workspace() *Workspace { return f.planes[Y].work }

// Size is in pixels.
func (f *Frame) Size() image.Point { return f.planes[Y].size() }

// Bounds is the frame as a rectangle at the origin.
func (f *Frame) Bounds() image.Rectangle { return image.Rectangle{Max: f.Size()} }

// Opaque reports whether the frame has no alpha.
func (f *Frame) Opaque() bool { return len(f.planes) == opaquePlanes }

// Retained returns the frame, resolved, in memory that its workspace will not take back.
func (f *Frame) Retained() *Frame { return f.Resolved().Kept() }

// Kept is [Frame.Retained] for a frame that is to stay in its own space, and so be graded with all its range.
func (f *Frame) Kept() *Frame {
	for _, plane := range f.planes {
		plane.buffer.retained = true
	}
	return f
}

// Recycle gives a retained frame's memory back to its workspace. Neither it nor any frame that shares its planes may be used again.
func (f *Frame) Recycle() {
	w := f.Workspace()
	for _, plane := range f.planes {
		b := plane.buffer
		b.retained, b.allocation, b.generation = false, 0, w.generation
		if !slices.Contains(w.buffers, b) {
			w.buffers = append(w.buffers, b)
		}
	}
}

func (f *Frame) uses(b *buffer) bool {
	return f != nil && slices.ContainsFunc(f.planes, func(p Plane) bool { return p.buffer == b })
}

// with returns a frame of other planes, whose colours mean the same.
func (f *Frame) with(planes ...Plane) *Frame {
	copied := *f
	copied.planes = planes
	return &copied
}

// mapped returns a frame whose every plane is made from this one's.
func (f *Frame) mapped(change func(i int, plane Plane) Plane) *Frame {
	planes := make([]Plane, len(f.planes))
	for i, plane := range f.planes {
		planes[i] = change(i, plane)
	}
	return f.with(planes...)
}

// clone returns a copy that may be changed.
func (f *Frame) clone() *Frame {
	return f.Resolved().mapped(func(_ int, plane Plane) Plane { return plane.blank().copyFrom(plane) })
}

// withAlpha returns the frame with all five planes, to be read.
func (f *Frame) withAlpha() *Frame {
	if !f.Opaque() {
		return f
	}
	w := f.Workspace()
	return f.with(f.planes[Y], f.planes[U], f.planes[V], w.flat(f.Size(), One), w.flat(f.planes[U].size(), One))
}

// SubFrame returns a rectangle with even corners. Where it reaches outside the frame, it is transparent.
func (f *Frame) SubFrame(part image.Rectangle) *Frame {
	take := Plane.subPlane
	if !part.In(f.Bounds()) {
		f, take = f.Resolved().withAlpha(), Plane.padded
	}
	return f.mapped(func(i int, plane Plane) Plane { return take(plane, sampled(part, i)) })
}

// sampled returns a rectangle of pixels in a plane's samples.
func sampled(r image.Rectangle, plane int) image.Rectangle {
	return image.Rectangle{Min: r.Min.Div(subsampling[plane]), Max: r.Max.Div(subsampling[plane])}
}

// Even returns the even length that is nearest a number of pixels, and at least 2.
func Even(pixels float64) int { return max(2*int(math.Round(pixels/2)), 2) }

// mapLuma returns the frame with other luma. A function makes each row of it, and what it adds is then multiplied by the alpha.
func (f *Frame) mapLuma(change func(y int, out, in []int16)) *Frame {
	out := f.with(slices.Clone(f.planes)...)
	out.planes[Y] = f.planes[Y].blank()
	for y := range f.planes[Y].H {
		row, was := out.planes[Y].Row(y), f.planes[Y].Row(y)
		change(y, row, was)
		if !f.Opaque() {
			kernel.Lerp(row, was, row, f.planes[A].Row(y))
		}
	}
	return out
}
