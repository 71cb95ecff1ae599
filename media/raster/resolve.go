package raster

import (
	"image"
	"slices"

	"caskfilm/media/colourspace"
	"caskfilm/media/raster/kernel"
	"caskfilm/media/tonemap"
)

// Graded returns the frame with its colours changed. The work waits until the pixels are needed, so a run of grades costs as much as one.
func (f *Frame) Graded(grade colourspace.Grade) *Frame {
	graded := *f
	graded.grades = append(slices.Clip(f.grades), grade)
	return &graded
}

// Resolved returns the frame in its workspace's space, with every grade done. Each operation that mixes pixels starts with it.
func (f *Frame) Resolved() *Frame { return f.convertTo(f.Workspace().space) }

// convertTo takes the frame through its grades to a space, by one table.
func (f *Frame) convertTo(space colourspace.Space) *Frame {
	if f.space == space && len(f.grades) == 0 {
		return f
	}
	w, wanted := f.Workspace(), tonemap.Conversion{From: f.space, To: space, Highlights: f.highlights, Grades: f.grades}
	table, found := w.tables.find(w.generation, func(t *colourTable) bool { return t.of.Equal(wanted) })
	if !found {
		table.of = wanted
		table.Set(tableSpacing(wanted), yuvFunction(wanted))
	}
	out := f.mapColours(func(_ int, out, in kernel.Pair) { table.Apply(out, in) })
	out.space, out.grades = space, nil
	return out
}

type colourTable struct {
	kernel.Table
	of tonemap.Conversion
}

// tableSpacing is finer for HDR, where a level of colour stands for much more than it does in SDR.
func tableSpacing(c tonemap.Conversion) kernel.Spacing {
	if c.From.HDR() {
		return kernel.Fine
	}
	return kernel.Coarse
}

// yuvFunction returns a conversion from YUV to YUV.
func yuvFunction(c tonemap.Conversion) func(y, u, v float32) kernel.YUV {
	decoding := encodingOf(c.From.Matrix).Inverse()
	encoding := encodingOf(c.To.Matrix)
	convert := c.Function()
	return func(y, u, v float32) kernel.YUV {
		return toYUV(&encoding, convert(decoding.Apply(colourspace.Colour{R: y - Black, G: u - Grey, B: v - Grey})))
	}
}

// mapColours returns a frame with this one's alpha. A function makes its colours two rows at a time, and sees none of the alpha.
func (f *Frame) mapColours(change func(pair int, out, in kernel.Pair)) *Frame {
	w := f.Workspace()
	out := f.with(append(w.frame(f.Size(), opaquePlanes).planes, f.planes[opaquePlanes:]...)...)
	defer w.Release(w.Mark(), nil)
	straight, nothing := f.unpremultipliedPairs(), w.filled(f.Size().X, 0)
	for y := range f.planes[U].H {
		rows := out.pair(y)
		change(y, rows, straight(y))
		if !f.Opaque() {
			alphas := f.alphaRows(y)
			for i, row := range rowsOf(rows) {
				kernel.Lerp(row, nothing, row, alphas[i])
			}
		}
	}
	return out
}

// unpremultipliedPairs returns a function that gives pairs of rows with the alpha taken out. Each lasts until the next is asked for.
func (f *Frame) unpremultipliedPairs() func(pair int) kernel.Pair {
	if f.Opaque() {
		return f.pair
	}
	straight := f.Workspace().pair(f.Size().X)
	return func(pair int) kernel.Pair {
		rows, alphas := rowsOf(f.pair(pair)), f.alphaRows(pair)
		for i, row := range rowsOf(straight) {
			kernel.Unpremultiply(row, rows[i], alphas[i])
		}
		return straight
	}
}

func (f *Frame) pair(y int) kernel.Pair {
	return kernel.Pair{Upper: f.planes[Y].Row(2 * y), Lower: f.planes[Y].Row(2*y + 1), U: f.planes[U].Row(y), V: f.planes[V].Row(y)}
}

func (w *Workspace) pair(width int) kernel.Pair {
	return w.frame(image.Pt(width, 2), opaquePlanes).pair(0)
}

func rowsOf(p kernel.Pair) [4][]int16 { return [4][]int16{p.Upper, p.Lower, p.U, p.V} }

// alphaRows returns the alpha for each of rowsOf a pair.
func (f *Frame) alphaRows(pair int) [4][]int16 {
	half := f.planes[halfA].Row(pair)
	return [4][]int16{f.planes[A].Row(2 * pair), f.planes[A].Row(2*pair + 1), half, half}
}
