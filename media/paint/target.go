package paint

import (
	"encoding/binary"
	"image"

	"caskfilm/media/raster"
	"caskfilm/media/raster/kernel"
)

// format is the kind of picture that a painter keeps.
type format struct {
	kind  formatKind
	depth int
	alpha bool
}

type formatKind int

const (
	rgba formatKind = iota
	nrgba
	nrgba64
	yuv
	packedYUV
)

func (f format) newTarget(size image.Point) target {
	bounds := image.Rectangle{Max: size}
	switch f.kind {
	case rgba:
		return (*rgbaTarget)(image.NewRGBA(bounds))
	case nrgba:
		return (*nrgbaTarget)(image.NewNRGBA(bounds))
	case nrgba64:
		return (*nrgba64Target)(image.NewNRGBA64(bounds))
	}
	video := newVideoTarget(f.depth, f.alpha)
	if f.kind == packedYUV {
		video.packed = newPackedFrame(size)
	} else {
		video.mosaic = raster.NewMosaic(size, f.alpha)
	}
	return video
}

type (
	rgbaTarget    image.RGBA
	nrgbaTarget   image.NRGBA
	nrgba64Target image.NRGBA64
)

func (to *rgbaTarget) put(w *worker, pixels image.Rectangle, t *tile) {
	w.toLevels(t)
	for c := range alpha {
		kernel.Min(t[c][:], t[c][:], t[alpha][:])
	}
	interleave(to.Pix, to.Stride, pixels, t)
}

func (to *nrgbaTarget) put(w *worker, pixels image.Rectangle, t *tile) {
	t.unpremultiply()
	w.toLevels(t)
	interleave(to.Pix, to.Stride, pixels, t)
}

func (to *nrgba64Target) put(_ *worker, pixels image.Rectangle, t *tile) {
	t.unpremultiply()
	widen := func(sample int16) uint64 { return (uint64(sample)*0xffff + one/2) >> kernel.Bits }
	for y := range pixels.Dy() {
		row := to.Pix[(pixels.Min.Y+y)*to.Stride+8*pixels.Min.X:]
		for x := range pixels.Dx() {
			i := y*tileWidth + x
			binary.BigEndian.PutUint64(row[8*x:], widen(t[red][i])<<48|widen(t[green][i])<<32|widen(t[blue][i])<<16|widen(t[alpha][i]))
		}
	}
}

func (t *tile) unpremultiply() {
	for c := range alpha {
		unpremultiply(&t[c], &t[c], &t[alpha])
	}
}

// The dither is less than a level from end to end, so it never changes a colour that has 8 bits.
var (
	plainLevels    = kernel.Sum{Weights: []int16{255}, Bias: one / 2, Shift: kernel.Bits, Max: 255}
	ditheredLevels = kernel.Sum{Weights: []int16{255, 1}, Bias: one / 2, Shift: kernel.Bits, Max: 255}
)

// toLevels turns a tile's samples into levels of 8 bits.
func (w *worker) toLevels(t *tile) {
	levels, dither := plainLevels, w.spare[0][:]
	if w.channels > grain {
		levels = ditheredLevels
		multiply(dither, stillNoise().of(w.at), t[grain][:])
	}
	for c := range grain {
		levels.Apply(t[c][:], t[c][:], dither)
	}
}

func interleave(out []byte, stride int, pixels image.Rectangle, t *tile) {
	for y := range pixels.Dy() {
		row, i := out[(pixels.Min.Y+y)*stride+4*pixels.Min.X:], y*tileWidth
		kernel.Interleave(row, t[red][i:][:pixels.Dx()], t[green][i:], t[blue][i:], t[alpha][i:])
	}
}
