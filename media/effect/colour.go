package effect

import (
	"math"

	"caskfilm/media/colourspace"
	"caskfilm/media/raster"
)

var grade = Definition{
	Kind: "colour",
	Does: "Corrects or grades. A higher temperature is warmer, and a higher tint more magenta. Lift moves the blacks, gamma the middle and gain the whites.",
	Params: []Param{
		animated("exposure", stops, -5, 0, 5), animated("contrast", factor, 0, 1, 3), animated("saturation", factor, 0, 1, 4),
		animated("temperature", amount, -1, 0, 1), animated("tint", amount, -1, 0, 1),
		animated("lift", amount, -1, 0, 1), animated("gamma", factor, 0.2, 1, 5), animated("gain", factor, 0, 1, 4),
	},
	keepsCoverage: true,
	paint: func(l *raster.Layer, m painting) {
		l.Frame = l.Frame.Graded(correction{
			exposure: m.number("exposure"), contrast: m.number("contrast"), saturation: m.number("saturation"),
			warm: m.number("temperature"), magenta: m.number("tint"),
			lift: m.number("lift"), gamma: m.number("gamma"), gain: m.number("gain"),
		})
	},
}

// correction is a grade's parameters at one moment.
type correction struct{ exposure, contrast, saturation, warm, magenta, lift, gamma, gain float64 }

func (g correction) Function() func(colourspace.Colour) colourspace.Colour {
	// Exposure and white balance scale light, which a display makes from levels by this power. Contrast turns about mid grey.
	const displayGamma, pivot = 2.4, 0.45
	stops := func(n float64) float32 { return float32(math.Exp2(n)) }
	balance := colourspace.Colour{R: stops(g.warm/4 + g.magenta/8), G: stops(-g.magenta / 8), B: stops(-g.warm/4 + g.magenta/8)}
	// Exposure, balance, contrast, lift and gain make one straight line for each channel.
	slope := stops(g.exposure/displayGamma) / balance.Luma() * float32(g.contrast*(g.gain-g.lift))
	offset := float32(pivot*(1-g.contrast)*(g.gain-g.lift) + g.lift)
	bend, saturation := colourspace.Colour.Clamped, float32(g.saturation)
	if g.gamma != 1 {
		bend = colourspace.Power(1 / g.gamma)
	}
	return func(c colourspace.Colour) colourspace.Colour {
		c = bend(colourspace.Colour{R: offset + slope*balance.R*c.R, G: offset + slope*balance.G*c.G, B: offset + slope*balance.B*c.B})
		luma := c.Luma()
		return colourspace.Colour{R: luma, G: luma, B: luma}.Lerp(c, saturation)
	}
}
