package nal

import (
	"errors"
	"image"
)

// Format is what streams must have in common, so that a decoder keeps its buffers from one to the next.
type Format struct {
	// Coded is the size that is decoded, and Shown the part of it at the top left that is kept.
	Coded, Shown image.Point
	// Chroma is 1 for 4:2:0 and 2 for 4:2:2.
	Chroma, Depth int
	// Block is the side of the largest coding block.
	Block int
	// References is how many frames an H.264 decoder keeps to refer to.
	References int
}

// Compatible reports whether two formats differ in no more than an encoder, or a joiner, can make up for.
func (f Format) Compatible(other Format) bool {
	f.Block, f.References = other.Block, other.References
	return f == other
}

// Padding returns the least size of block, among some, to whose multiples an encoder must pad to make this format.
func (f Format) Padding(blocks ...int) (block int, ok bool) {
	for _, block := range blocks {
		if f.Shown.Add(image.Pt(block-1, block-1)).Div(block).Mul(block) == f.Coded {
			return block, true
		}
	}
	return 0, false
}

// CheckChroma refuses grey and 4:4:4.
func (f Format) CheckChroma() error {
	if f.Chroma != 1 && f.Chroma != 2 {
		return errors.New("it is neither 4:2:0 nor 4:2:2")
	}
	return nil
}

// ReadDepth reads the bit depths of a sequence parameter set.
func (f *Format) ReadDepth(r *Reader) error {
	f.Depth = r.GolombUpTo(8) + 8
	if r.GolombUpTo(8)+8 != f.Depth {
		return errors.New("its luma and chroma differ in depth")
	}
	return nil
}

// ReadCrop reads its cropping, which counts chroma samples.
func (f *Format) ReadCrop(r *Reader) error {
	const maxCrop = 1 << 14
	f.Shown = f.Coded
	if !r.Flag() {
		return nil
	}
	left, right, top, bottom := r.GolombUpTo(maxCrop), r.GolombUpTo(maxCrop), r.GolombUpTo(maxCrop), r.GolombUpTo(maxCrop)
	if f.Chroma == 1 {
		bottom *= 2
	}
	f.Shown = f.Coded.Sub(image.Pt(2*right, bottom))
	if left+top > 0 {
		return errors.New("it is cropped at its top or its left")
	}
	return nil
}
