package raster

import "image"

// RGB is a colour as it is displayed, from 0 to 1.
type RGB [3]float32

// The weights of ITU-R BT.709, and the levels of limited range.
const (
	redShare, blueShare = 0.2126, 0.0722
	greenShare          = 1 - redShare - blueShare
	blueSpan, redSpan   = 2 * (1 - blueShare), 2 * (1 - redShare)

	// Black is the level of black, and Grey that of no colour.
	Black, Grey          = 16, 128
	lumaSpan, colourSpan = 219, 224
)

// Luma is how bright a colour looks.
func (c RGB) Luma() float32 { return redShare*c[0] + greenShare*c[1] + blueShare*c[2] }

func unit(v float32) float32 {
	if v < 0 {
		return 0
	} else if v > 1 {
		return 1
	}
	return v
}

// levels returns Y, U and V before rounding.
func (c RGB) levels() (y, u, v float32) {
	c = RGB{unit(c[0]), unit(c[1]), unit(c[2])}
	luma := c.Luma()
	return Black + lumaSpan*luma, Grey + colourSpan/blueSpan*(c[2]-luma), Grey + colourSpan/redSpan*(c[0]-luma)
}

// Coded returns the colour's Y, U and V.
func (c RGB) Coded() [3]uint8 {
	y, u, v := c.levels()
	return [3]uint8{uint8(y + 0.5), uint8(u + 0.5), uint8(v + 0.5)}
}

// unmultiply takes alpha back out of a level. Where there is nothing, it gives 0.
var unmultiply = func() (table [256]float32) {
	for alpha := 1; alpha < len(table); alpha++ {
		table[alpha] = 255 / float32(alpha)
	}
	return table
}()

// Chroma returns the U and V of a colour sample, without its alpha.
func (f Frame) Chroma(i int) (u, v float32) {
	u, v = float32(f[U].Pix[i]), float32(f[V].Pix[i])
	if f.Opaque() {
		return u, v
	}
	gain := unmultiply[f[halfA].Pix[i]]
	return u * gain, v * gain
}

// SetChroma changes them, in a frame that is not shared.
func (f Frame) SetChroma(i int, u, v float32) {
	if !f.Opaque() {
		alpha := float32(f[halfA].Pix[i]) / 255
		u, v = u*alpha, v*alpha
	}
	f[U].Pix[i], f[V].Pix[i] = clampLevel(int32(u+0.5)), clampLevel(int32(v+0.5))
}

// readPair gives the colours of the two rows that share a row of colour samples.
func (f Frame) readPair(pair int, into []RGB) {
	width := f[Y].W
	luma := f[Y].Pix[2*pair*width:][:2*width]
	for x := range width / 2 {
		u, v := f.Chroma(pair*width/2 + x)
		red, blue := (v-Grey)*(redSpan/colourSpan), (u-Grey)*(blueSpan/colourSpan)
		green := -(redShare*red + blueShare*blue) * (1 / greenShare)
		for _, at := range [4]int{2 * x, 2*x + 1, width + 2*x, width + 2*x + 1} {
			y := float32(luma[at])
			if !f.Opaque() {
				y *= unmultiply[f[A].Pix[2*pair*width+at]]
			}
			y = (y - Black) * (1.0 / lumaSpan)
			into[at] = RGB{unit(y + red), unit(y + green), unit(y + blue)}
		}
	}
}

// writePair is the reverse. The frame has its alpha already.
func (f Frame) writePair(pair int, colours []RGB) {
	width := f[Y].W
	luma := f[Y].Pix[2*pair*width:][:2*width]
	for x := range width / 2 {
		var sumU, sumV float32
		for _, at := range [4]int{2 * x, 2*x + 1, width + 2*x, width + 2*x + 1} {
			y, u, v := colours[at].levels()
			if !f.Opaque() {
				alpha := float32(f[A].Pix[2*pair*width+at]) * (1.0 / 255)
				y, u, v = y*alpha, u*alpha, v*alpha
			}
			luma[at], sumU, sumV = uint8(y+0.5), sumU+u, sumV+v
		}
		f[U].Pix[pair*width/2+x], f[V].Pix[pair*width/2+x] = uint8(sumU/4+0.5), uint8(sumV/4+0.5)
	}
}

// recoloured returns a frame with this one's alpha, whose colours are changed two rows at a time.
func (f Frame) recoloured(change func(pair int, colours []RGB)) Frame {
	out, colours := append(newFrame(f.Size(), opaquePlanes), f[opaquePlanes:]...), make([]RGB, 2*f[Y].W)
	for pair := range f[U].H {
		f.readPair(pair, colours)
		change(pair, colours)
		out.writePair(pair, colours)
	}
	return out
}

// Recoloured passes every colour through a function, many at a time.
func (f Frame) Recoloured(change func(colours []RGB)) Frame {
	return f.recoloured(func(_ int, colours []RGB) { change(colours) })
}

// FromImage converts a drawing with even sides.
func FromImage(drawing *image.RGBA) Frame {
	out := Clear(drawing.Rect.Size())
	for i := range out[A].Pix {
		out[A].Pix[i] = drawing.Pix[4*i+3]
	}
	out[halfA] = out[A].halved()
	return out.recoloured(func(pair int, colours []RGB) {
		for i := range colours {
			pixel := drawing.Pix[4*(pair*len(colours)+i):]
			gain := unmultiply[pixel[3]] / 255
			colours[i] = RGB{float32(pixel[0]) * gain, float32(pixel[1]) * gain, float32(pixel[2]) * gain}
		}
	})
}
