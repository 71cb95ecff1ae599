package still

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"caskfilm/media/colourspace"
)

// samples are a pixel's grey, its red, green and blue, or its four inks, each from 0 to 1.
type samples [4]float64

// toLinear gives the light that samples stand for, in sRGB's primaries. It is not clipped.
type toLinear func(samples) mgl64.Vec3

// Colour is what a still's samples mean.
type Colour struct {
	// Transfer and Gamut are those of the samples, once they have been through any Profile.
	Transfer colourspace.Transfer
	Gamut    colourspace.Gamut
	// Profile is nil for the standard spaces, which the compositor converts as it goes.
	Profile *Profile
}

// Profile takes samples to sRGB.
type Profile struct {
	Name     string
	channels int
	toLinear toLinear
}

var sRGB = Colour{Transfer: colourspace.SDR, Gamut: colourspace.Gamut709}

// Colour works out what the samples mean. With an error it is sRGB, as is a file that says nothing.
func (meta Metadata) Colour(grey bool) (Colour, error) {
	if colour, stated := meta.cicp.colour(); stated {
		return colour, nil
	}
	switch {
	case len(meta.profile) > 0:
		profile, coded, err := readProfile(meta.profile)
		if colour, _ := coded.colour(); colour.Transfer != colourspace.SDR { // its tables only hold a tone map
			return colour, nil
		}
		if err != nil || (profile.channels == 4) != meta.CMYK || (profile.channels == 1 && !grey) {
			return sRGB, err // a profile for other samples was left behind when the file was converted
		}
		return profile.simplified(), nil
	case meta.adobeRGB && !meta.CMYK:
		return Colour{Transfer: colourspace.SDR, Gamut: colourspace.GamutAdobe}, nil
	case meta.gamma != 0 || meta.primaries != nil:
		return meta.chunkColour()
	}
	return sRGB, nil
}

// chunkColour is for a PNG with gAMA or cHRM.
func (meta Metadata) chunkColour() (Colour, error) {
	profile, curve := &Profile{Name: "PNG chromaticities", channels: 3}, colourspace.FromSRGB
	if meta.gamma != 0 && math.Abs(meta.gamma-2.2) > 0.05 { // 2.2 is how writers say sRGB
		profile.Name, curve = fmt.Sprintf("PNG gamma %.2f", meta.gamma), power(meta.gamma)
	}
	profile.toLinear = cmp.Or(meta.primaries, &bt709).withCurve(curve)
	if !profile.plausible() {
		return sRGB, errors.New("its gamma or its chromaticities are impossible")
	}
	return profile.simplified(), nil
}

// The codes of H.273's tables 2 and 3 that differ from sRGB's by more than video's do.
var (
	codedGamuts    = map[int]colourspace.Gamut{9: colourspace.Gamut2020, 11: colourspace.GamutP3, 12: colourspace.GamutP3}
	codedPrimaries = map[int]*primaries{9: &bt2020, 11: &p3, 12: &p3}
	codedTransfers = map[int]colourspace.Transfer{16: colourspace.PQ, 18: colourspace.HLG}
	codedGammas    = map[int]float64{5: 2.8, 8: 1, 17: 2.6}
)

func (c *cicp) colour() (_ Colour, stated bool) {
	const unspecified, sRGBCurve = 2, 13
	if c == nil || (c.primaries == unspecified && c.transfer == unspecified) {
		return sRGB, false
	}
	colour := Colour{
		Transfer: cmp.Or(codedTransfers[c.transfer], colourspace.SDR),
		Gamut:    cmp.Or(codedGamuts[c.primaries], colourspace.Gamut709),
	}
	curve := colourspace.FromSRGB
	if gamma, ok := codedGammas[c.transfer]; ok {
		curve = power(gamma)
	} else if c.transfer != sRGBCurve {
		return colour, true
	}
	name := fmt.Sprintf("H.273 primaries %d, transfer %d", c.primaries, c.transfer)
	return (&Profile{Name: name, channels: 3, toLinear: cmp.Or(codedPrimaries[c.primaries], &bt709).withCurve(curve)}).simplified(), true
}

var standardSpaces = map[colourspace.Gamut]toLinear{
	colourspace.Gamut709:   bt709.withCurve(colourspace.FromSRGB),
	colourspace.GamutP3:    p3.withCurve(colourspace.FromSRGB),
	colourspace.GamutAdobe: adobeRGB.withCurve(power(colourspace.AdobeGamma)),
}

// simplified knows the standard spaces by what they do, since each is written in many ways and under many names.
func (p *Profile) simplified() Colour {
	for gamut, standard := range standardSpaces {
		if (p.channels == 3 || (p.channels == 1 && gamut == colourspace.Gamut709)) && p.matches(standard) {
			return Colour{Transfer: colourspace.SDR, Gamut: gamut}
		}
	}
	return Colour{Transfer: colourspace.SDR, Gamut: colourspace.Gamut709, Profile: p}
}

// matches holds greys to a level, and other colours to as much light as tells one writer's rounding from another's.
func (p *Profile) matches(other toLinear) bool {
	const greys, steps, level, light = 32, 4, 1.0 / 255, 0.005
	for i := range greys + 1 {
		v := float64(i) / greys
		if grey := (samples{v, v, v}); math.Abs(colourspace.ToSRGB(p.toLinear(grey)[1])-colourspace.ToSRGB(other(grey)[1])) > level {
			return false
		}
	}
	for colour := range grid(steps+1, 0) {
		if p.channels == 3 && p.toLinear(colour).Sub(other(colour)).Len() > light {
			return false
		}
	}
	return true
}

// plausible reports whether black, or full ink, is darker than white.
func (p *Profile) plausible() bool {
	black, white := p.toLinear(samples{}), p.toLinear(samples{1, 1, 1, 1})
	if p.channels == 4 {
		black, white = white, black
	}
	return black[1] < 0.25 && white[1] > 0.5 && white.Len() < 4
}
