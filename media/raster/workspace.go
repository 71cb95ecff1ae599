package raster

import (
	"math/bits"
	"slices"

	"caskfilm/media/raster/kernel"
)

// Workspace is where frames are made: a colour space, and memory that is used again for each frame of a film.
// It and its frames belong to one goroutine.
type Workspace struct {
	space Space
	// round counts the resets, and loans the buffers that have been handed out.
	round, loans int
	buffers      []*buffer

	tables shelf[colourTable]
	taps   shelf[taps]
	chunk  []byte
}

// NewWorkspace returns one whose frames are in a space, at limited range.
func NewWorkspace(space Space) *Workspace { return &Workspace{space: space.limited()} }

// buffer is memory for a plane.
type buffer struct {
	samples []int16
	// loan is its number among the loans, or 0 while it is free. It was last lent in a round.
	loan, round int
	// kept buffers have left the workspace, and never change again.
	kept bool
}

// Reset takes back the memory of every frame that has not been [Frame.Kept]. None of those may be used again.
func (w *Workspace) Reset() {
	const idleRounds = 8
	w.round++
	w.Release(0, nil)
	w.buffers = slices.DeleteFunc(w.buffers, func(b *buffer) bool { return w.round-b.round > idleRounds })
}

// Mark is a moment in a workspace's lending.
type Mark int

// Mark returns the present moment.
func (w *Workspace) Mark() Mark { return Mark(w.loans) }

// Release is Reset for the frames that were made since a mark, but for one. It keeps a long chain of steps in little memory.
func (w *Workspace) Release(since Mark, but *Frame) {
	w.buffers = slices.DeleteFunc(w.buffers, func(b *buffer) bool { return b.kept })
	for _, b := range w.buffers {
		if b.loan > int(since) && !but.uses(b) {
			b.loan = 0
		}
	}
}

// Plane returns a plane that has anything in it.
func (w *Workspace) Plane(width, height int) Plane {
	// Sizes are rounded up to a few classes, so that a picture that grows need not have a new buffer for each frame.
	size := width*height + overread
	class := 1 << max(bits.Len(uint(size))-3, 6)
	size = (size + class - 1) / class * class
	at := slices.IndexFunc(w.buffers, func(b *buffer) bool { return b.loan == 0 && len(b.samples) >= size && len(b.samples) < 2*size })
	if at < 0 {
		at, w.buffers = len(w.buffers), append(w.buffers, &buffer{samples: make([]int16, size)})
	}
	b := w.buffers[at]
	w.loans++
	b.loan, b.round = w.loans, w.round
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

// shelf keeps things that are costly to make for as long as each frame asks for them.
type shelf[T any] []*shelved[T]

type shelved[T any] struct {
	thing T
	round int
}

// find returns the thing that fits. If none does, it returns one to overwrite, whose memory may be used again.
func (s *shelf[T]) find(round int, fits func(*T) bool) (thing *T, found bool) {
	at := slices.IndexFunc(*s, func(e *shelved[T]) bool { return fits(&e.thing) })
	if found = at >= 0; !found {
		at = slices.IndexFunc(*s, func(e *shelved[T]) bool { return e.round < round-1 })
	}
	if at < 0 {
		at, *s = len(*s), append(*s, &shelved[T]{})
	}
	(*s)[at].round = round
	return &(*s)[at].thing, found
}
