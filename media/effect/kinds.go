package effect

import (
	"slices"
	"strings"

	"caskfilm/internal/fault"
	"caskfilm/media/dsp"
	"caskfilm/media/raster"
)

// Kinds lists every kind of modifier.
var Kinds []Definition

// This is not the declaration's own value because the kinds look up their defaults in it.
func init() {
	Kinds = []Definition{
		transform, follow, stabiliser, crop, opacity, grade, lut, blur, sharpen, pixelate, vignette, grain,
		chromaKey, mask, corners, border, shadow, redact,
		gain, pan, equaliser, highPass, compressor, limiter, noiseReduction, pitch,
	}
}

// Kind names a kind of modifier.
type Kind string

// MediaType is what a modifier acts on.
type MediaType string

const (
	Picture MediaType = "picture"
	Sound   MediaType = "sound"
)

// Definition is all that there is to know of a kind of modifier. It has either paint or filter.
type Definition struct {
	Kind   Kind    `json:"kind"`
	Does   string  `json:"does"`
	Params []Param `json:"params"`

	paint  func(*raster.Layer, painting)
	filter func(dsp.Stream, filtering) dsp.Stream
	// check refuses parameters that are each in range, but will not do together.
	check func(Modifier) error
	// keepsCoverage kinds leave a picture where it is and as opaque as it was, so it still hides what is under it.
	keepsCoverage bool
	// pointwise kinds change each pixel by its own colour alone, so they can come before a warp or after it.
	pointwise bool
	// timeVarying kinds change from frame to frame without keys.
	timeVarying bool
}

// MediaType says what the kind acts on.
func (d Definition) MediaType() MediaType {
	if d.filter != nil {
		return Sound
	}
	return Picture
}

// KindNames lists the kinds' names.
func KindNames() (names []Kind) {
	for _, kind := range Kinds {
		names = append(names, kind.Kind)
	}
	return names
}

// Definition looks a kind up.
func (k Kind) Definition() (Definition, error) {
	for i := range Kinds {
		if Kinds[i].Kind == k {
			return Kinds[i], nil
		}
	}
	return Definition{}, fault.Unknown("kind of modifier", k, slices.Values(KindNames()))
}

// Param looks a parameter up.
func (d Definition) Param(name ParamName) (Param, error) {
	if name == "color" {
		name = "colour"
	}
	if i := slices.IndexFunc(d.Params, func(p Param) bool { return strings.EqualFold(string(p.Name), string(name)) }); i >= 0 {
		return d.Params[i], nil
	}
	return Param{}, fault.Invalid("%s has no parameter %.40q; it has: %s", d.Kind, name,
		fault.List(d.Params, len(d.Params), func(p Param) string { return string(p.Name) }))
}
