package effect

import (
	"math/rand/v2"

	"caskfilm/media/mediatime"
	"caskfilm/media/raster"
)

var grain = Definition{
	Kind:     "grain",
	Does:     "Film grain, strongest in the middle tones. It makes exports larger.",
	Params:   []Param{animated("amount", amount, 0, 0.2, 1), fixed("size", ofShorter, 0.0005, 0.0014, 0.02)},
	solid:    true,
	restless: true,
	paint: func(l *raster.Layer, m moment) {
		const strongest = 0.45 // levels of the picture for each of the noise
		whole := raster.RectOf(l.Frame.Bounds())
		coarse := whole.Max.Times(1 / max(m.pixels(l, "size"), 1)).Even()
		noise := raster.NewPlane(coarse.X, coarse.Y)
		// The seed is the time, so a frame has the same grain in every look and every piece.
		random := rand.NewPCG(uint64(m.time.Round(mediatime.Millisecond)), 0)
		for i := range noise.Pix {
			bits := random.Uint64()
			noise.Pix[i] = uint8(bits&127 + bits>>8&127 + bits>>16&1 + bits>>17&1)
		}
		noise = raster.Frame{noise}.Stretched(raster.Rect{Max: raster.PointOf(coarse)}, l.Frame.Size())[raster.Y]
		luma, strength := l.Frame[raster.Y].Pix, float32(m.number("amount")*strongest)
		l.Frame = l.Frame.Brightened(func(i int) float32 {
			tone := float32(luma[i]) / 255
			return strength * (float32(noise.Pix[i]) - 128) * 4 * tone * (1 - tone)
		})
	},
}
