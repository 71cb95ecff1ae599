package raster

import (
	"image"

	"caskfilm/media/colourspace"
	"caskfilm/media/raster/kernel"
	"caskfilm/media/tonemap"
)

// Image returns the frame as RGB in [colourspace.Rec709].
func (f *Frame) Image() *image.RGBA {
	w, size := f.Workspace(), f.Size()
	defer w.Release(w.Mark(), nil)
	f = f.convertTo(colourspace.Rec709)
	out := image.NewRGBA(f.Bounds())
	decode, straight, whole := w.decoder(size.X), f.unpremultipliedPairs(), f.withAlpha()
	nothing := w.filled(size.X, 0)
	for pair := range size.Y / 2 {
		alphas := whole.alphaRows(pair)
		for y, channels := range decode(straight(pair)) {
			if !f.Opaque() {
				for _, row := range channels {
					kernel.Lerp(row, nothing, row, alphas[y])
				}
			}
			interleave(out.Pix[(2*pair+y)*out.Stride:], channels, alphas[y])
		}
	}
	return out
}

func interleave(pixels []byte, channels [3][]int16, alpha []int16) {
	level := func(sample int16) byte { return byte((int32(sample)*255 + One/2) >> kernel.Bits) }
	for x := range alpha {
		pixel := pixels[4*x:][:4]
		pixel[0], pixel[1], pixel[2], pixel[3] = level(channels[0][x]), level(channels[1][x]), level(channels[2][x]), level(alpha[x])
	}
}

// ConvertImage takes each pixel of a picture from one space's RGB to another's.
func ConvertImage(picture *image.NRGBA, from, to colourspace.Space) {
	convert := tonemap.Conversion{From: from, To: to, Highlights: from.HDR()}.Function()
	var was, is [3]byte // a screenshot has long runs of one colour
	for i := 0; i < len(picture.Pix); i += 4 {
		pixel := (*[3]byte)(picture.Pix[i:])
		if i == 0 || *pixel != was {
			was = *pixel
			c := convert(colourspace.Colour{R: float32(was[0]), G: float32(was[1]), B: float32(was[2])}.Times(1.0 / 255))
			is = [3]byte{Level(float64(c.R)), Level(float64(c.G)), Level(float64(c.B))}
		}
		*pixel = is
	}
}
