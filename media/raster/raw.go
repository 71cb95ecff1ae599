package raster

import (
	"image"
	"io"
	"math"

	"caskfilm/media/colourspace"
	"caskfilm/media/raster/kernel"
)

// RawFormat is how a frame lies in bytes: as ffmpeg's yuv420p, yuva444p, yuv420p10le or yuva444p10le.
type RawFormat struct {
	Size image.Point
	// Depth is 8 or 10 bits.
	Depth int
	Alpha bool
	Space colourspace.Space
}

// Bytes is the length of a frame.
func (r RawFormat) Bytes() int {
	samples := r.Size.X * r.Size.Y * 3 / 2
	if r.Alpha {
		samples = 4 * r.Size.X * r.Size.Y
	}
	return samples * r.sampleBytes()
}

func (r RawFormat) sampleBytes() int { return (r.Depth + 7) / 8 }

// levels returns the sample that stands for nothing in a plane, and how far it is from there to the most, in the bytes and in a frame.
// They are unlike for alpha and at full range.
func (r RawFormat) levels(plane int) (stored, own kernel.Term) {
	full := One - math.Ldexp(One, -r.Depth)
	switch {
	case plane == A:
		return kernel.Term{Weight: full}, kernel.Term{Weight: One}
	case !r.Space.FullRange:
		return kernel.Term{}, kernel.Term{}
	case plane == Y:
		return kernel.Term{Weight: full}, kernel.Term{Weight: lumaSpan, Zero: Black}
	}
	return kernel.Term{Weight: full, Zero: Grey}, kernel.Term{Weight: chromaSpan, Zero: Grey}
}

// rescaling returns the sum that takes one set of levels to another, or nil if they are the same.
func rescaling(from, to kernel.Term) *kernel.Sum {
	if from == to {
		return nil
	}
	return new(kernel.Linear(to.Zero, kernel.Term{Weight: to.Weight / from.Weight, Zero: from.Zero}))
}

// chunkBytes is how much is read or written at a time. It stays in the processor's cache.
const chunkBytes = 256 << 10

// chunkRows is how many rows of a length make a chunk.
func chunkRows(rowBytes int) int { return max(chunkBytes/rowBytes, 1) }

func (w *Workspace) bytes(length int) []byte {
	if len(w.chunk) < length {
		w.chunk = make([]byte, max(length, chunkBytes))
	}
	return w.chunk[:length]
}

// Read reads one frame. It is brought to the workspace's space later, along with any grades.
func (w *Workspace) Read(r io.Reader, raw RawFormat) (*Frame, error) {
	return w.widen(raw, func(length int) ([]byte, error) {
		chunk := w.bytes(length)
		_, err := io.ReadFull(r, chunk)
		return chunk, err
	})
}

// Unpack is Read from memory.
func (w *Workspace) Unpack(data []byte, raw RawFormat) *Frame {
	frame, _ := w.widen(raw, func(length int) (chunk []byte, _ error) {
		chunk, data = data[:length], data[length:]
		return chunk, nil
	})
	return frame
}

func (w *Workspace) widen(raw RawFormat, next func(length int) ([]byte, error)) (*Frame, error) {
	frame, widen := w.frame(raw.Size, opaquePlanes), kernel.Widen8
	frame.space, frame.highlights = limited(raw.Space), raw.Space.HDR()
	if raw.Alpha {
		luma := frame.planes[Y]
		frame.planes = []Plane{Y: luma, U: luma.blank(), V: luma.blank(), A: luma.blank()}
	}
	if raw.Depth > 8 {
		widen = kernel.Widen10
	}
	for i, plane := range frame.planes {
		rowBytes, rescale := plane.W*raw.sampleBytes(), rescaling(raw.levels(i))
		for top := 0; top < plane.H; top += chunkRows(rowBytes) {
			rows := min(chunkRows(rowBytes), plane.H-top)
			chunk, err := next(rows * rowBytes)
			if err != nil {
				return nil, err
			}
			for y := range rows {
				row := plane.Row(top + y)
				widen(row, chunk[y*rowBytes:])
				if rescale != nil {
					rescale.Apply(row, row)
				}
			}
		}
	}
	if raw.Alpha {
		p, alpha := frame.planes, frame.planes[A]
		return frame.with(p[Y].times(alpha), p[U].times(alpha).halved(), p[V].times(alpha).halved(), alpha, alpha.halved()), nil
	}
	return frame, nil
}

// Write writes an opaque frame in its workspace's space, at a depth and a range.
func (f *Frame) Write(w io.Writer, raw RawFormat) error {
	return f.narrow(raw, f.Workspace().bytes, func(chunk []byte) error {
		_, err := w.Write(chunk)
		return err
	})
}

// Pack is Write to memory.
func (f *Frame) Pack(data []byte, raw RawFormat) {
	next := func(length int) (chunk []byte) {
		chunk, data = data[:length], data[length:]
		return chunk
	}
	_ = f.narrow(raw, next, func([]byte) error { return nil })
}

func (f *Frame) narrow(raw RawFormat, next func(length int) []byte, done func(chunk []byte) error) error {
	w, narrow := f.Workspace(), kernel.Narrow8
	defer w.Release(w.Mark(), nil)
	if raw.Depth > 8 {
		narrow = kernel.Narrow10
	}
	for i, plane := range f.Resolved().planes[:opaquePlanes] {
		stored, own := raw.levels(i)
		rowBytes := plane.W * raw.sampleBytes()
		rescale := rescaling(own, stored)
		line := w.line(plane.W)
		for top := 0; top < plane.H; top += chunkRows(rowBytes) {
			rows := min(chunkRows(rowBytes), plane.H-top)
			chunk := next(rows * rowBytes)
			for y := range rows {
				row := plane.Row(top + y)
				if rescale != nil {
					rescale.Apply(line, row)
					row = line
				}
				narrow(chunk[y*rowBytes:], row)
			}
			if err := done(chunk); err != nil {
				return err
			}
		}
	}
	return nil
}
