package effect

import (
	"math"
	"slices"

	"caskfilm/internal/id"
	"caskfilm/media/colourspace"
	"caskfilm/media/mediatime"
	"caskfilm/media/raster"
	"caskfilm/media/tonemap"
)

// Colour is the kind of modifier that corrects and grades.
const Colour Kind = "colour"

// Channels are the prefixes of the parameters that a grade has for red, green and blue alone.
var Channels = [3]ParamName{"red_", "green_", "blue_"}

// Mixer names the parameters that give each channel a share of another in place of its own, so that greys stay as they are.
var Mixer = [6]ParamName{"red_from_green", "red_from_blue", "green_from_red", "green_from_blue", "blue_from_red", "blue_from_green"}

var grade = Definition{
	Kind: Colour,
	Does: "Corrects or grades. A higher temperature is warmer, and a higher tint more magenta. Lift moves the blacks, gamma the middle and gain the whites; " +
		"shadows and highlights bend the curve between them. Each channel has those five too. " +
		"Recovery keeps what was blown out from taking a colour, and whites raises it back towards white. red_from_green and the like mix the channels.",
	Params: slices.Concat(
		[]Param{
			animated("exposure", stops, -5, 0, 5), animated("contrast", factor, 0, 1, 3), animated("saturation", factor, 0, 1, 4),
			animated("temperature", amount, -1, 0, 1), animated("tint", amount, -1, 0, 1),
			animated("hue", degrees, -180, 0, 180), animated("recovery", amount, 0, 0, 1), animated("whites", amount, 0, 0, 1),
		},
		mixerParams(),
		curveParams(""), curveParams(Channels[0]), curveParams(Channels[1]), curveParams(Channels[2]),
	),
	keepsCoverage: true,
	pointwise:     true,
	paint:         func(l *raster.Layer, m painting) { l.Frame = l.Frame.Graded(correctionOf(m.number)) },
}

func mixerParams() (params []Param) {
	for _, name := range Mixer {
		params = append(params, animated(name, amount, -1, 0, 1))
	}
	return params
}

func curveParams(prefix ParamName) []Param {
	return []Param{
		animated(prefix+"lift", amount, -1, 0, 1), animated(prefix+"gamma", factor, 0.2, 1, 5), animated(prefix+"gain", factor, 0, 1, 4),
		animated(prefix+"shadows", amount, -1, 0, 1), animated(prefix+"highlights", amount, -1, 0, 1),
	}
}

// Adjustment is a grade, as how far each of its parameters is from its default.
type Adjustment map[ParamName]float64

// Function returns what the grade does to a colour.
func (a Adjustment) Function() func(colourspace.Colour) colourspace.Colour {
	return correctionOf(func(name ParamName) float64 {
		param, _ := grade.Param(name)
		return param.Default.Number + a[name]
	}).Function()
}

// AdjustmentRange returns how far a grade's parameter can go from its default, down and up.
func AdjustmentRange(name ParamName) (low, high float64) {
	param, _ := grade.Param(name)
	return param.Range[0] - param.Default.Number, param.Range[1] - param.Default.Number
}

// GradeAt returns what a stack's grades and LUTs do to a colour at a time.
func (s Stack) GradeAt(time mediatime.Ticks, luts func(id.Asset) *colourspace.LUT) func(colourspace.Colour) colourspace.Colour {
	conversion := tonemap.Conversion{From: colourspace.Rec709, To: colourspace.Rec709}
	for _, m := range s.Keep(func(m Modifier) bool { return m.Grades() && m.ActsAt(time) }) {
		if m.Kind == Colour {
			conversion.Grades = append(conversion.Grades, correctionOf(func(name ParamName) float64 { return m.At(name, time) }))
		} else {
			conversion.Grades = append(conversion.Grades, lutGrade{table: luts(m.LUT()), amount: float32(m.At("amount", time))})
		}
	}
	return conversion.Function()
}

// Grades reports whether the modifier is a grade or a LUT.
func (m Modifier) Grades() bool { return m.Kind == Colour || m.Kind == lut.Kind }

// correction is a grade's parameters at one moment.
type correction struct {
	exposure, contrast, saturation, warm, magenta, hue float64
	recovery, whites                                   float64
	mixer                                              mixer
	master, red, green, blue                           toneCurve
}

type toneCurve struct{ lift, gamma, gain, shadows, highlights float64 }

func correctionOf(number func(ParamName) float64) correction {
	curve := func(prefix ParamName) toneCurve {
		return toneCurve{
			lift: number(prefix + "lift"), gamma: number(prefix + "gamma"), gain: number(prefix + "gain"),
			shadows: number(prefix + "shadows"), highlights: number(prefix + "highlights"),
		}
	}
	var shares mixer
	for i, name := range Mixer {
		shares[i] = float32(number(name))
	}
	return correction{
		exposure: number("exposure"), contrast: number("contrast"), saturation: number("saturation"),
		warm: number("temperature"), magenta: number("tint"), hue: number("hue"),
		recovery: number("recovery"), whites: number("whites"), mixer: shares,
		master: curve(""), red: curve(Channels[0]), green: curve(Channels[1]), blue: curve(Channels[2]),
	}
}

func (g correction) Function() func(colourspace.Colour) colourspace.Colour {
	// Exposure and white balance scale light, which a display makes from levels by this power. Contrast turns about mid grey.
	const displayGamma, pivot = 2.4, 0.45
	stops := func(n float64) float32 { return float32(math.Exp2(n)) }
	balance := colourspace.Colour{R: stops(g.warm/4 + g.magenta/8), G: stops(-g.magenta / 8), B: stops(-g.warm/4 + g.magenta/8)}
	// Exposure, balance, contrast, lift and gain make one straight line for each channel.
	slope := stops(g.exposure/displayGamma) / balance.Luma() * float32(g.contrast*(g.master.gain-g.master.lift))
	offset := float32(pivot*(1-g.contrast)*(g.master.gain-g.master.lift) + g.master.lift)
	bend, saturation := colourspace.Colour.Clamped, float32(g.saturation)
	if g.master.gamma != 1 {
		bend = colourspace.Power(1 / g.master.gamma)
	}
	sin, cos := math.Sincos(g.hue * math.Pi / 180)
	return func(in colourspace.Colour) colourspace.Colour {
		c := g.mixer.mix(in)
		c = bend(colourspace.Colour{
			R: g.red.line(offset + slope*balance.R*c.R),
			G: g.green.line(offset + slope*balance.G*c.G),
			B: g.blue.line(offset + slope*balance.B*c.B),
		})
		c = colourspace.Colour{R: g.red.bend(c.R, &g.master), G: g.green.bend(c.G, &g.master), B: g.blue.bend(c.B, &g.master)}
		if g.recovery != 0 {
			c = recovered(c, in, c.MaxChannel(), float32(g.recovery), nearlyClipped)
		}
		if g.whites != 0 {
			c = recovered(c, in, 1, float32(g.whites), clipped)
		}
		if g.hue != 0 {
			c = turned(c, float32(sin), float32(cos))
		}
		luma := c.Luma()
		return colourspace.Colour{R: luma, G: luma, B: luma}.Lerp(c, saturation)
	}
}

// mixer has the shares that [Mixer] names.
type mixer [len(Mixer)]float32

func (m *mixer) mix(c colourspace.Colour) colourspace.Colour {
	return colourspace.Colour{
		R: c.R + m[0]*(c.G-c.R) + m[1]*(c.B-c.R),
		G: c.G + m[2]*(c.R-c.G) + m[3]*(c.B-c.G),
		B: c.B + m[4]*(c.R-c.B) + m[5]*(c.G-c.B),
	}
}

func (t *toneCurve) line(level float32) float32 {
	return float32(t.lift) + float32(t.gain-t.lift)*level
}

// bend gives a level a channel's gamma, and its shadows and highlights along with the master's. Black and white stay.
func (t *toneCurve) bend(level float32, master *toneCurve) float32 {
	if t.gamma != 1 && level > 0 {
		level = float32(math.Exp(math.Log(float64(level)) / t.gamma))
	}
	// At either end of its range, one of these makes the curve level at its foot or its shoulder, and never turns it back.
	shadows, highlights := float32(min(max(t.shadows+master.shadows, -1), 1)), float32(min(max(t.highlights+master.highlights, -1), 1))
	return level + level*(1-level)*(shadows*(1-level)+highlights*level)
}

// Recovery sets in gently, since it only evens a colour. Whites brightens, and so keeps to what a codec leaves of full.
const nearlyClipped, clipped = 0.92, 0.965

// recovered raises each channel towards a level, the more as it was between another level and full.
func recovered(graded, original colourspace.Colour, level, strength, from float32) colourspace.Colour {
	raise := func(is, was float32) float32 {
		return is + (level-is)*strength*max(was-from, 0)/(1-from)
	}
	return colourspace.Colour{R: raise(graded.R, original.R), G: raise(graded.G, original.G), B: raise(graded.B, original.B)}
}

// turned rotates a colour's hue, from red towards magenta, and keeps its luma.
func turned(c colourspace.Colour, sin, cos float32) colourspace.Colour {
	weights, luma := colourspace.BT709.LumaWeights(), c.Luma()
	blue, red := (c.B-luma)/(1-weights.B), (c.R-luma)/(1-weights.R)
	blue, red = (blue*cos+red*sin)*(1-weights.B), (red*cos-blue*sin)*(1-weights.R)
	return colourspace.Colour{R: luma + red, G: luma - (weights.R*red+weights.B*blue)/weights.G, B: luma + blue}
}
