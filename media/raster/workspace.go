package raster

import (
	"math/bits"
	"slices"

	"caskfilm/media/colourspace"
	"caskfilm/media/raster/kernel"
)

// Workspace is where frames are made: a colour space, and memory that is used again for each frame of a film.
// It and its frames belong to one goroutine.
type Workspace struct {
	space colourspace.Space
	// generation counts the resets, and allocations the buffers that have been handed out.
	generation, allocations int
	buffers                 []*buffer

	tables frameCache[colourTable]
	taps   frameCache[taps]
	chunk  []byte
}

// NewWorkspace returns one whose frames are in a space, at limited range.
func NewWorkspace(space colourspace.Space) *Workspace { return &Workspace{space: limited(space)} }

// buffer is memory for a plane.
type buffer struct {
	samples []int16
	// allocation is its number among the allocations, or 0 while it is free. generation is when it was last used.
	allocation, generation int
	// retained buffers have left the workspace, and never change again.
	retained bool
}

// Reset takes back the memory of every frame that has not been [Frame.Retained]. None of those may be used again.
func (w *Workspace) Reset() {
	const idleGenerations = 8
	w.generation++
	w.Release(0, nil)
	w.buffers = slices.DeleteFunc(w.buffers, func(b *buffer) bool { return w.generation-b.generation > idleGenerations })
}

// Mark is a point in a workspace's sequence of allocations.
type Mark int

// Mark returns the present point.
func (w *Workspace) Mark() Mark { return Mark(w.allocations) }

// Release is Reset for the frames that were made since a mark, but for one. It keeps a long chain of steps in little memory.
func (w *Workspace) Release(since Mark, except *Frame) {
	w.buffers = slices.DeleteFunc(w.buffers, func(b *buffer) bool { return b.retained })
	for _, b := range w.buffers {
		if b.allocation > int(since) && !except.uses(b) {
			b.allocation = 0
		}
	}
}

// Plane returns a plane that is not cleared.
func (w *Workspace) Plane(width, height int) Plane {
	// Sizes are rounded up to a few classes, so that a picture that grows need not have a new buffer for each frame.
	size := width*height + overread
	class := 1 << max(bits.Len(uint(size))-3, 6)
	size = (size + class - 1) / class * class
	fits := func(b *buffer) bool { return b.allocation == 0 && len(b.samples) >= size && len(b.samples) < 2*size }
	at := slices.IndexFunc(w.buffers, fits)
	if at < 0 {
		at = len(w.buffers)
		w.buffers = append(w.buffers, &buffer{samples: make([]int16, size)})
	}
	b := w.buffers[at]
	w.allocations++
	b.allocation, b.generation = w.allocations, w.generation
	return Plane{W: width, H: height, samples: b.samples, stride: width, buffer: b, work: w}
}

// overread is how far past a plane's last sample [kernel.Taps] may read.
const overread = 3

// line returns a row to work in.
func (w *Workspace) line(length int) []int16 { return w.Plane(length, 1).Row(0) }

// filled returns a row of one value.
func (w *Workspace) filled(length int, value int16) []int16 {
	row := w.line(length)
	kernel.Fill(row, value)
	return row
}
