package colourspace

import (
	"math"
	"sync"
)

// Light is counted so that white is 1. The curves are those of ITU-R BT.2100 and BT.1886.
const (
	// hdrWhite is the brightness of white paper in HDR, in nits (ITU-R BT.2408).
	hdrWhite = 203.0
	// Peak is the brightest that HLG has and that the tone map keeps, and pqPeak the brightest that PQ has.
	Peak, pqPeak = 1000 / hdrWhite, 10000 / hdrWhite

	displayGamma, hlgGamma       = 2.4, 1.2
	hlgA, hlgB, hlgC             = 0.17883277, 0.28466892, 0.55991073
	pqM1, pqM2, pqC1, pqC2, pqC3 = 2610.0 / 16384, 2523.0 / 32, 3424.0 / 4096, 2413.0 / 128, 2392.0 / 128
)

// curve is a function from 0 to 1, tabulated most finely near 0, where these are steep. It is many times quicker than a power.
type curve [curveSteps + 2]float32

const curveSteps = 2048

func tabulate(f func(float64) float64) *curve {
	var c curve
	for i := range c {
		root := min(float64(i)/curveSteps, 1)
		c[i] = float32(f(root * root * root * root))
	}
	return &c
}

func (c *curve) at(v float32) float32 {
	place := float32(math.Sqrt(math.Sqrt(float64(clampUnit(v))))) * curveSteps
	i := int(place)
	return c[i] + (c[i+1]-c[i])*(place-float32(i))
}

func (c *curve) apply(colour Colour) Colour {
	return Colour{R: c.at(colour.R), G: c.at(colour.G), B: c.at(colour.B)}
}

// transferCurves relates signal and light: the EOTF and its inverse.
type transferCurves struct {
	decode, encode *curve
	// peakLight is the light of a full signal.
	peakLight float32
	// HLG's curves give the light of the scene. A display then applies the OOTF to its luminance.
	ootf, inverseOOTF *curve
}

func power(exponent float64) *curve {
	return tabulate(func(v float64) float64 { return math.Pow(v, exponent) })
}

// Power returns a quick function that raises each channel of a colour to a power.
func Power(exponent float64) func(Colour) Colour { return power(exponent).apply }

var transfers = map[Transfer]func() *transferCurves{
	SDR: sync.OnceValue(func() *transferCurves {
		return &transferCurves{decode: power(displayGamma), encode: power(1 / displayGamma), peakLight: 1}
	}),
	PQ: sync.OnceValue(func() *transferCurves {
		return &transferCurves{decode: tabulate(fromPQ), encode: tabulate(toPQ), peakLight: pqPeak}
	}),
	HLG: sync.OnceValue(func() *transferCurves {
		return &transferCurves{
			decode:      tabulate(fromHLG),
			encode:      tabulate(toHLG),
			peakLight:   Peak,
			ootf:        power(hlgGamma),
			inverseOOTF: power(1 / hlgGamma),
		}
	}),
}

// DecodeSDR gives the light of a signal on a video display. What lies outside 0 to 1 is clipped first.
func DecodeSDR() func(signal Colour) Colour { return transfers[SDR]().decode.apply }

// EncodeSDR undoes [DecodeSDR].
func EncodeSDR() func(light Colour) Colour { return transfers[SDR]().encode.apply }

// FromLinear returns the function that gives the signal of light which is already in the signal's own primaries.
func (t Transfer) FromLinear() func(light Colour) Colour { return transfers[t]().fromLinear }

func fromPQ(v float64) float64 {
	v = math.Pow(v, 1/pqM2)
	return math.Pow(max(v-pqC1, 0)/(pqC2-pqC3*v), 1/pqM1)
}

func toPQ(v float64) float64 {
	v = math.Pow(v, pqM1)
	return math.Pow((pqC1+pqC2*v)/(1+pqC3*v), pqM2)
}

func fromHLG(v float64) float64 {
	if v <= 0.5 {
		return v * v / 3
	}
	return (math.Exp((v-hlgC)/hlgA) + hlgB) / 12
}

func toHLG(v float64) float64 {
	if v <= 1.0/12 {
		return math.Sqrt(3 * v)
	}
	return hlgA*math.Log(12*v-hlgB) + hlgC
}

func (t *transferCurves) toLinear(signal Colour) Colour {
	return applyOOTF(t.decode.apply(signal), t.ootf).Times(t.peakLight)
}

// fromLinear dims what is too bright, so that it keeps its hue. A pure colour in HLG is too bright well before the peak.
func (t *transferCurves) fromLinear(light Colour) Colour {
	light = applyOOTF(light.Times(1/max(t.peakLight, light.MaxChannel())).Clamped(), t.inverseOOTF)
	return t.encode.apply(light.Times(1 / max(1, light.MaxChannel())))
}

func applyOOTF(c Colour, by *curve) Colour {
	if by == nil {
		return c
	}
	luminance := c.Dot(Colour{R: 0.2627, G: 0.6780, B: 0.0593})
	if luminance <= 0 {
		return Colour{}
	}
	return c.Times(by.at(luminance) / luminance)
}
