package colourspace

import (
	"math"
	"sync"
)

// AdobeGamma is the curve of Adobe RGB.
const AdobeGamma = 563.0 / 256

// FromSRGB gives the light of a level of sRGB (IEC 61966-2-1). It runs on below 0 and above 1.
func FromSRGB(level float64) float64 {
	if level <= 0.04045 {
		return level / 12.92
	}
	return math.Pow((level+0.055)/1.055, 2.4)
}

// ToSRGB undoes [FromSRGB].
func ToSRGB(light float64) float64 {
	if light <= 0.0031308 {
		return light * 12.92
	}
	return 1.055*math.Pow(light, 1/2.4) - 0.055
}

// Tabulated returns a quick form of a function from 0 to 1, for each channel of a colour. What lies outside that is clipped first.
func Tabulated(f func(float64) float64) func(Colour) Colour { return tabulate(f).apply }

var photoCurves = sync.OnceValue(func() (curves struct{ sRGB, adobe, displayed *curve }) {
	curves.sRGB, curves.adobe = tabulate(FromSRGB), power(AdobeGamma)
	curves.displayed = tabulate(func(light float64) float64 { return math.Pow(ToSRGB(light), displayGamma) })
	return curves
})

// ToLinear returns the function that gives the light of a signal in BT.709's primaries.
//
// An sRGB picture's levels are taken for those of video, as every player takes them. So a photo in a wider gamut
// goes to sRGB by its own curve, and its light is then what those levels give on a video display.
func (s Space) ToLinear() func(signal Colour) Colour {
	source, narrow := transfers[s.Transfer](), toBT709[s.Gamut]
	if !s.Photo || s.HDR() {
		return func(signal Colour) Colour { return narrow.Apply(source.toLinear(signal)) }
	}
	curves := photoCurves()
	own := curves.sRGB
	if s.Gamut == GamutAdobe {
		own = curves.adobe
	}
	return func(signal Colour) Colour {
		light := narrow.Apply(own.apply(signal))
		beyond := light.Plus(light.Clamped().Times(-1))
		return curves.displayed.apply(light).Plus(beyond)
	}
}
