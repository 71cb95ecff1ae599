package raster

import (
	"encoding/binary"
	"image"
	"math"
)

// Develop overwrites an opaque frame, which is not shared, with an opaque drawing of its size.
// It is [FromImage] for video rates: whole numbers, and no new memory.
func (f Frame) Develop(drawing *image.RGBA) {
	for pair := range f[U].H {
		upper, lower := drawing.Pix[2*pair*drawing.Stride:], drawing.Pix[(2*pair+1)*drawing.Stride:]
		above, below, u, v := f[Y].Row(2*pair), f[Y].Row(2*pair+1), f[U].Row(pair), f[V].Row(pair)
		for x := range u {
			top, bottom := binary.LittleEndian.Uint64(upper[8*x:]), binary.LittleEndian.Uint64(lower[8*x:])
			a, b, c, d := codedOf(top), codedOf(top>>32), codedOf(bottom), codedOf(bottom>>32)
			binary.LittleEndian.PutUint16(above[2*x:], uint16(a>>fraction&0xff|b>>fraction&0xff<<8))
			binary.LittleEndian.PutUint16(below[2*x:], uint16(c>>fraction&0xff|d>>fraction&0xff<<8))
			sum := (a + b + c + d) >> (fraction + 2)
			u[x], v[x] = uint8(sum>>lane), uint8(sum>>(2*lane))
		}
	}
}

// Y, U and V lie side by side in one number, each with a fraction and room to add four.
const lane, fraction = 21, 10

// shares has what each level of red, green and blue adds to that. Red's has black's own levels too, and a half to round by.
var shares = func() (table [3][256]int64) {
	pack := func(y, u, v float32) (packed int64) {
		for i, level := range []float32{y, u, v} {
			packed += int64(math.Round(float64(level)*(1<<fraction))) << (i * lane)
		}
		return packed
	}
	for channel := range table {
		for level := range table[channel] {
			var colour RGB
			colour[channel] = float32(level) / 255
			if table[channel][level] = pack(colour.levels()) - pack(RGB{}.levels()); channel == 0 {
				table[channel][level] += pack(Black+0.5, Grey+0.5, Grey+0.5)
			}
		}
	}
	return table
}()

func codedOf(rgba uint64) int64 {
	return shares[0][uint8(rgba)] + shares[1][uint8(rgba>>8)] + shares[2][uint8(rgba>>16)]
}
