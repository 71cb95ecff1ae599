package effect

import (
	"math"

	"caskfilm/internal/fault"
	"caskfilm/media/colourspace"
	"caskfilm/media/draw"
	"caskfilm/media/raster"
)

// ChromaKey is the kind that makes a colour transparent.
const ChromaKey Kind = "chroma_key"

var chromaKey = Definition{
	Kind: ChromaKey,
	Does: "Makes a green or blue screen transparent, shadows on it too. Raise tolerance to take more, and spill to take its cast off what stays.",
	Params: []Param{
		colour(draw.Colour{G: 177, B: 64, A: 255}),
		animated("tolerance", amount, 0, 0.5, 0.95),
		animated("softness", amount, 0.01, 0.25, 1),
		fixed("spill", amount, 0, 1, 1),
	},
	check: func(m Modifier) error {
		if screenChroma(painting{Modifier: m}).Length() < 10 {
			return fault.Invalid("%s is too near grey to key on; give the screen's own colour", m.value("colour"))
		}
		return nil
	},
	paint: func(l *raster.Layer, m painting) {
		screen := screenChroma(m)
		strength := min(screen.Length(), typicalScreenChroma) * raster.Step
		threshold := (1 - m.number("tolerance")) * strength
		l.Frame = l.Frame.ChromaKeyed(raster.ChromaKey{
			Hue:       screen.Times(1 / screen.Length()),
			Threshold: threshold,
			Softness:  min(m.number("softness")*strength, threshold),
			Spill:     m.number("spill"),
		})
	},
}

// typicalScreenChroma is how far from grey a lit screen is, in levels. No real one is as pure as the #00ff00 that people ask for.
const typicalScreenChroma = 65

// screenChroma returns the screen's U and V, in whole levels from grey.
func screenChroma(m painting) raster.Point {
	coded := raster.YUVOf(m.colour().RGB(), colourspace.Rec709)
	level := func(plane int) float64 { return math.Round(float64(coded[plane]-raster.Grey) / raster.Step) }
	return raster.Point{X: level(raster.U), Y: level(raster.V)}
}
