package effect

import (
	"math"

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
	solid: true,
	paint: func(l *raster.Layer, m moment) {
		curves, saturation := gradeCurves(m), float32(m.number("saturation"))
		l.Frame = l.Frame.Recoloured(func(colours []raster.RGB) {
			for i, c := range colours {
				c = raster.RGB{curves[0][int(c[0]*curveSteps+0.5)], curves[1][int(c[1]*curveSteps+0.5)], curves[2][int(c[2]*curveSteps+0.5)]}
				luma := c.Luma()
				colours[i] = raster.RGB{luma + (c[0]-luma)*saturation, luma + (c[1]-luma)*saturation, luma + (c[2]-luma)*saturation}
			}
		})
	},
}

const curveSteps = 1023

func gradeCurves(m moment) *[3][curveSteps + 1]float32 {
	// Exposure and white balance scale light, which a display makes from levels by this power. Contrast turns about mid grey.
	const displayGamma, pivot = 2.4, 0.45
	warm, magenta := m.number("temperature"), m.number("tint")
	balance := raster.RGB{float32(math.Exp2(warm/4 + magenta/8)), float32(math.Exp2(-magenta / 8)), float32(math.Exp2(-warm/4 + magenta/8))}
	exposure := math.Exp2(m.number("exposure")/displayGamma) / float64(balance.Luma())
	contrast, lift, gamma, gain := m.number("contrast"), m.number("lift"), m.number("gamma"), m.number("gain")
	var curves [3][curveSteps + 1]float32
	for channel := range curves {
		for i := range curves[channel] {
			v := pivot + (float64(i)/curveSteps*exposure*float64(balance[channel])-pivot)*contrast
			curves[channel][i] = float32(math.Pow(min(max(gain*v+lift*(1-v), 0), 1), 1/gamma))
		}
	}
	return &curves
}
