package raster

import (
	"image"

	"caskfilm/media/colourspace"
	"caskfilm/media/raster/kernel"
)

// rgbPair is two rows of red, green and blue in [colourspace.Rec709], where [One] is full.
type rgbPair [2][3][]int16

func (w *Workspace) rgbPair(width int) (rows rgbPair) {
	for y := range rows {
		rows[y] = [3][]int16{w.line(width), w.line(width), w.line(width)}
	}
	return rows
}

// decoder returns a function that turns pairs of rows of a width into RGB.
func (w *Workspace) decoder(width int) func(kernel.Pair) rgbPair {
	// Each channel is luma and a difference, which is worked out once for each square of four.
	var differences [3]kernel.Sum
	for c, row := range encodingOf(colourspace.BT709).Inverse() {
		term := func(i int) kernel.Term { return kernel.Term{Weight: float64(row.RGB()[i]) * lumaSpan, Zero: Grey} }
		differences[c] = kernel.Linear(0, term(U), term(V)).Signed()
	}
	add := kernel.Linear(0, kernel.Term{Weight: float64(One) / lumaSpan, Zero: Black}, kernel.Term{Weight: float64(One) / lumaSpan})
	out, half, full := w.rgbPair(width), w.line(width/2), w.line(width)
	return func(in kernel.Pair) rgbPair {
		for c, difference := range differences {
			difference.Apply(half, in.U, in.V)
			kernel.Double(full, half)
			add.Apply(out[0][c], in.Upper, full)
			add.Apply(out[1][c], in.Lower, full)
		}
		return out
	}
}

// EncodingTerms returns what premultiplied red, green and blue, and their alpha, each add to Y, U or V in [colourspace.Rec709].
func EncodingTerms(plane int) []kernel.Term {
	row := encodingOf(colourspace.BT709)[plane]
	term := func(samples float32) kernel.Term { return kernel.Term{Weight: float64(samples) / One} }
	return []kernel.Term{term(row.R), term(row.G), term(row.B), term(blackYUV[plane])}
}

// encoder returns the reverse of decoder. The colours are multiplied by an alpha, which is given as alphaRows gives it.
func (w *Workspace) encoder(width int) func(out kernel.Pair, in rgbPair, alphas [4][]int16) {
	var sums [3]kernel.Sum
	for i := range sums {
		sums[i] = kernel.Linear(0, EncodingTerms(i)...)
	}
	half := w.rgbPair(width / 2)[0]
	return func(out kernel.Pair, in rgbPair, alphas [4][]int16) {
		for c, row := range half {
			kernel.Halve(row, in[0][c], in[1][c])
		}
		sums[Y].Apply(out.Upper, in[0][0], in[0][1], in[0][2], alphas[0])
		sums[Y].Apply(out.Lower, in[1][0], in[1][1], in[1][2], alphas[1])
		sums[U].Apply(out.U, half[0], half[1], half[2], alphas[2])
		sums[V].Apply(out.V, half[0], half[1], half[2], alphas[3])
	}
}

// FromImage converts a drawing with even sides.
func (w *Workspace) FromImage(drawing *image.RGBA) *Frame { return w.fromImage(drawing, allPlanes) }

// FromOpaqueImage is FromImage for one whose alpha is to be ignored.
func (w *Workspace) FromOpaqueImage(drawing *image.RGBA) *Frame {
	return w.fromImage(drawing, opaquePlanes)
}

func (w *Workspace) fromImage(drawing *image.RGBA, planes int) *Frame {
	size := drawing.Rect.Size()
	out := w.frame(size, planes)
	out.space = colourspace.Rec709
	defer w.Release(w.Mark(), nil)
	colours := w.rgbPair(size.X)
	encode := w.encoder(size.X)
	whole := out.withAlpha()
	for pair := range size.Y / 2 {
		alphas := whole.alphaRows(pair)
		for y, channels := range colours {
			pixels := drawing.Pix[(2*pair+y)*drawing.Stride:]
			for c, row := range channels {
				kernel.ExtractChannel(row, pixels, c)
			}
			if !out.Opaque() {
				kernel.ExtractChannel(alphas[y], pixels, len(channels))
			}
		}
		if !out.Opaque() {
			kernel.Halve(alphas[2], alphas[0], alphas[1])
		}
		encode(out.pair(pair), colours, alphas)
	}
	return out
}
