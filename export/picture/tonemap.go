package picture

import (
	"fmt"
	"math"

	"caskfilm/library"
)

type rgb [3]float64

const (
	// hdrWhite is the brightness of white paper in HDR, and hdrPeak the brightest that is kept, in nits (ITU-R BT.2408).
	hdrWhite, hdrPeak = 203.0, 1000.0
	// knee is the part of white below which brightness is left alone. Highlights are rolled off above it.
	knee = 0.5
	// displayGamma is that of ITU-R BT.1886.
	displayGamma = 2.4
)

// toBT709 converts linear light between primaries, all with a D65 white.
var toBT709 = map[library.Gamut][3]rgb{
	library.Gamut709:   {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
	library.GamutP3:    {{1.2249, -0.2249, 0}, {-0.0421, 1.0421, 0}, {-0.0196, -0.0786, 1.0982}},
	library.GamutAdobe: {{1.3984, -0.3984, 0}, {0, 1, 0}, {0, -0.0429, 1.0429}},
	library.Gamut2020:  {{1.6605, -0.5876, -0.0729}, {-0.1246, 1.1329, -0.0083}, {-0.0182, -0.1006, 1.1188}},
}

// table returns a .cube table that takes RGB from one transfer and gamut to another.
// It stands in for zscale and tonemap, which many builds of ffmpeg lack.
func (c conversion) table() []byte {
	const size = 33
	table := fmt.Appendf(nil, "LUT_3D_SIZE %d\n", size)
	for i := range size * size * size {
		signal := rgb{float64(i%size) / (size - 1), float64(i/size%size) / (size - 1), float64(i/size/size) / (size - 1)}
		out := c.apply(signal)
		table = fmt.Appendf(table, "%.5f %.5f %.5f\n", out[0], out[1], out[2])
	}
	return table
}

// fromBT709 is the inverse of toBT709.
var fromBT709 = map[library.Gamut][3]rgb{
	library.Gamut709:  {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
	library.GamutP3:   {{0.8225, 0.1775, 0}, {0.0332, 0.9668, 0}, {0.0171, 0.0724, 0.9105}},
	library.Gamut2020: {{0.6274, 0.3293, 0.0433}, {0.0691, 0.9195, 0.0114}, {0.0164, 0.0880, 0.8956}},
}

func (c conversion) apply(signal rgb) rgb {
	colour := c.from
	source := light(signal, colour.Transfer)
	var common, out rgb
	for i, row := range toBT709[colour.Gamut] {
		common[i] = row.dot(source)
	}
	for i, row := range fromBT709[c.to.Gamut] {
		out[i] = max(row.dot(common), 0)
	}
	switch c.to.Transfer {
	case library.PQ:
		const m1, m2, c1, c2, c3 = 2610.0 / 16384, 2523.0 / 32, 3424.0 / 4096, 2413.0 / 128, 2392.0 / 128
		return out.each(func(v float64) float64 {
			v = math.Pow(v*hdrWhite/10000, m1)
			return math.Pow((c1+c2*v)/(1+c3*v), m2)
		})
	case library.HLG:
		const a, b, c, systemGamma = 0.17883277, 0.28466892, 0.55991073, 1.2
		gain := hdrWhite / hdrPeak * math.Pow(max(out.dot(rgb{0.2627, 0.6780, 0.0593})*hdrWhite/hdrPeak, 1e-9), 1/systemGamma-1)
		return out.each(func(v float64) float64 {
			if v *= gain; v <= 1.0/12 {
				return math.Sqrt(3 * v)
			}
			return min(a*math.Log(12*v-b)+c, 1)
		})
	}
	gain := 1.0
	if brightest := max(out[0], out[1], out[2]); colour.Transfer != library.SDR && brightest > knee {
		gain = rollOff(brightest) / brightest // the same for all three, which keeps the hue
	}
	return out.each(func(v float64) float64 { return math.Pow(min(v*gain, 1), 1/displayGamma) })
}

// rollOff bends from slope 1 at the knee to reach 1 at the peak.
func rollOff(v float64) float64 {
	over, most := (v-knee)/(1-knee), (hdrPeak/hdrWhite-knee)/(1-knee)
	return min(knee+(1-knee)*over*(1+over/(most*most))/(1+over), 1)
}

// light returns displayed light, where 1 is white. The curves are those of ITU-R BT.2100.
func light(signal rgb, transfer library.Transfer) rgb {
	switch transfer {
	case library.PQ:
		const m1, m2, c1, c2, c3 = 2610.0 / 16384, 2523.0 / 32, 3424.0 / 4096, 2413.0 / 128, 2392.0 / 128
		return signal.each(func(v float64) float64 {
			v = math.Pow(v, 1/m2)
			return 10000 / hdrWhite * math.Pow(max(v-c1, 0)/(c2-c3*v), 1/m1)
		})
	case library.HLG:
		const a, b, c, systemGamma = 0.17883277, 0.28466892, 0.55991073, 1.2
		scene := signal.each(func(v float64) float64 {
			if v <= 0.5 {
				return v * v / 3
			}
			return (math.Exp((v-c)/a) + b) / 12
		})
		gain := hdrPeak / hdrWhite * math.Pow(scene.dot(rgb{0.2627, 0.6780, 0.0593}), systemGamma-1)
		return scene.each(func(v float64) float64 { return v * gain })
	}
	return signal.each(func(v float64) float64 { return math.Pow(v, displayGamma) })
}

func (c rgb) each(f func(float64) float64) rgb { return rgb{f(c[0]), f(c[1]), f(c[2])} }

func (c rgb) dot(other rgb) float64 { return c[0]*other[0] + c[1]*other[1] + c[2]*other[2] }
