package effect

import (
	"math"

	"caskfilm/internal/fault"
	"caskfilm/media/draw"
	"caskfilm/media/raster"
)

var chromaKey = Definition{
	Kind: "chroma_key",
	Does: "Makes a green or blue screen transparent, shadows on it too. Raise tolerance to take more, and spill to take its cast off what stays.",
	Params: []Param{
		colour(draw.Colour{G: 177, B: 64, A: 255}), animated("tolerance", amount, 0, 0.5, 0.95), animated("softness", amount, 0.01, 0.25, 1), fixed("spill", amount, 0, 1, 1),
	},
	check: func(m Modifier) error {
		if screenOf(moment{Modifier: m}).Length() < 10 {
			return fault.New(fault.InvalidArgument, "%s is too near grey to key on; give the screen's own colour", m.value("colour"))
		}
		return nil
	},
	paint: func(l *raster.Layer, m moment) {
		// A colour is screen by how far it lies along the screen's hue, less wedge times how far it lies to the side.
		const wedge = 1.0
		screen := screenOf(m)
		hue, gone := screen.Times(1/screen.Length()), (1-m.number("tolerance"))*min(screen.Length(), usualScreen)
		soft, spill := m.number("softness")*min(screen.Length(), usualScreen), m.number("spill")
		cleaned, keep := l.Frame.Clone(), raster.NewPlane(l.Frame[raster.U].W, l.Frame[raster.U].H)
		for i := range keep.Pix {
			u, v := cleaned.Chroma(i)
			c := raster.Point{X: float64(u) - raster.Grey, Y: float64(v) - raster.Grey}
			excess := c.X*hue.X + c.Y*hue.Y - wedge*math.Abs(c.X*hue.Y-c.Y*hue.X)
			if keep.Pix[i] = raster.Level((gone - excess) / min(soft, gone)); excess > 0 {
				cleaned.SetChroma(i, u-float32(spill*excess*hue.X), v-float32(spill*excess*hue.Y))
			}
		}
		l.Frame = cleaned.Matted(keep.Enlarged())
	},
}

// usualScreen is how far from grey a lit screen is, in levels. No real one is as pure as the #00ff00 that people ask for.
const usualScreen = 65

func screenOf(m moment) raster.Point {
	coded := m.colour().RGB().Coded()
	return raster.Point{X: float64(coded[raster.U]) - raster.Grey, Y: float64(coded[raster.V]) - raster.Grey}
}
