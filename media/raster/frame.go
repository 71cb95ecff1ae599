// Package raster is the compositor's pixels: frames as video stores them, and the operations that place and mix them.
//
// Frames stay in limited-range BT.709 4:2:0, as they are decoded and encoded, so what no effect touches is never converted.
package raster

import (
	"image"
	"io"
	"math"
)

// Plane is one channel, row by row.
type Plane struct {
	Pix  []uint8
	W, H int
}

// NewPlane returns a plane of zeros.
func NewPlane(w, h int) Plane { return Plane{make([]uint8, w*h), w, h} }

// Row returns one line of a plane.
func (p Plane) Row(y int) []uint8 { return p.Pix[y*p.W : (y+1)*p.W] }

func (p Plane) fill(value uint8) Plane {
	for i := range p.Pix {
		p.Pix[i] = value
	}
	return p
}

// halved averages each square of four.
func (p Plane) halved() Plane {
	half := NewPlane(p.W/2, p.H/2)
	for y := range half.H {
		upper, lower, out := p.Row(2*y), p.Row(2*y+1), half.Row(y)
		for x := range out {
			out[x] = uint8((int(upper[2*x]) + int(upper[2*x+1]) + int(lower[2*x]) + int(lower[2*x+1]) + 2) / 4)
		}
	}
	return half
}

// The planes of a frame. Alpha is kept at the size of the colour planes too.
const (
	Y = iota
	U
	V
	A
	halfA
)

var (
	// subsampling is how many pixels each plane's samples stand for, along each side.
	subsampling = [...]int{1, 2, 2, 1, 2}
	// alphaOf names the alpha that has each plane's size.
	alphaOf = [...]int{A, halfA, halfA, A, halfA}
)

// Frame is a picture with even sides: three planes if it is opaque, and otherwise five, multiplied by their alpha.
// A frame may be shared, so nothing changes one that it did not make.
type Frame []Plane

const opaquePlanes, allPlanes = 3, 5

func newFrame(size image.Point, planes int) Frame {
	frame := make(Frame, planes)
	for i := range frame {
		frame[i] = NewPlane(size.X/subsampling[i], size.Y/subsampling[i])
	}
	return frame
}

// Clear returns a transparent frame.
func Clear(size image.Point) Frame { return newFrame(size, allPlanes) }

// Solid returns an opaque frame of one colour.
func Solid(size image.Point, colour RGB) Frame {
	frame := newFrame(size, opaquePlanes)
	for i, value := range colour.Coded() {
		frame[i].fill(value)
	}
	return frame
}

// Size is in pixels.
func (f Frame) Size() image.Point { return image.Pt(f[Y].W, f[Y].H) }

// Bounds is the frame as a rectangle at the origin.
func (f Frame) Bounds() image.Rectangle { return image.Rectangle{Max: f.Size()} }

// Opaque reports whether the frame has no alpha.
func (f Frame) Opaque() bool { return len(f) == opaquePlanes }

// Clone returns a copy that may be changed.
func (f Frame) Clone() Frame {
	twin := make(Frame, len(f))
	for i, plane := range f {
		twin[i] = Plane{append([]uint8(nil), plane.Pix...), plane.W, plane.H}
	}
	return twin
}

// withAlpha returns the frame with all five planes.
func (f Frame) withAlpha() Frame {
	if !f.Opaque() {
		return f
	}
	return Frame{f[Y], f[U], f[V], NewPlane(f[Y].W, f[Y].H).fill(255), NewPlane(f[U].W, f[U].H).fill(255)}
}

// Part returns a rectangle with even corners. Where it reaches outside the frame, it is transparent.
func (f Frame) Part(part image.Rectangle) Frame {
	if part == f.Bounds() {
		return f
	}
	shared := part.Intersect(f.Bounds())
	if shared != part {
		f = f.withAlpha()
	}
	out := newFrame(part.Size(), len(f))
	for i, plane := range f {
		step := subsampling[i]
		for y := shared.Min.Y / step; y < shared.Max.Y/step; y++ {
			copy(out[i].Row(y - part.Min.Y/step)[(shared.Min.X-part.Min.X)/step:], plane.Row(y)[shared.Min.X/step:shared.Max.X/step])
		}
	}
	return out
}

// RawBytes is the length of a frame as ffmpeg's yuv420p, or with alpha its yuva420p.
func RawBytes(size image.Point, alpha bool) int {
	if alpha {
		return size.X * size.Y * 5 / 2
	}
	return size.X * size.Y * 3 / 2
}

// ReadRaw reads one such frame.
func ReadRaw(r io.Reader, size image.Point, alpha bool) (Frame, error) {
	frame := newFrame(size, opaquePlanes)
	if alpha {
		frame = append(frame, NewPlane(size.X, size.Y))
	}
	for _, plane := range frame {
		if _, err := io.ReadFull(r, plane.Pix); err != nil {
			return nil, err
		}
	}
	if alpha {
		return frame[:opaquePlanes].Matted(frame[A]), nil
	}
	return frame, nil
}

// WriteRaw writes an opaque frame as yuv420p.
func (f Frame) WriteRaw(w io.Writer) error {
	for _, plane := range f[:opaquePlanes] {
		if _, err := w.Write(plane.Pix); err != nil {
			return err
		}
	}
	return nil
}

// Even returns the even length that is nearest a number of pixels, and at least 2.
func Even(pixels float64) int { return max(2*int(math.Round(pixels/2)), 2) }

// times multiplies two levels, where 255 is one.
func times(a, b uint8) uint8 {
	product := uint32(a)*uint32(b) + 128
	return uint8((product + product>>8) >> 8)
}

// Level turns a fraction into the nearest level.
func Level(fraction float64) uint8 { return uint8(min(max(fraction, 0), 1)*255 + 0.5) }

func clampLevel(value int32) uint8 { return uint8(min(max(value, 0), 255)) }
