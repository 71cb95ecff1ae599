package display

import (
	"math"

	"caskfilm/media/colourspace"
)

// Mix returns the colour a part of the way to another in Oklab, as CSS's color-mix does: each counts by its opacity.
// Outside 0 to 1 it overshoots, as far as sRGB can show.
func (c Colour) Mix(to Colour, part float64) Colour {
	if part == 0 || c == to {
		return c
	}
	if part == 1 {
		return to
	}
	opacity := float64(c.A) + float64(to.A-c.A)*part
	if opacity > 0 {
		part *= float64(to.A) / opacity
	}
	// Oklab is a linear map of these, so a straight line in one is straight in the other.
	from, end := c.coneRoots(), to.coneRoots()
	var cones [3]float64
	for i := range cones {
		root := from[i] + (end[i]-from[i])*part
		cones[i] = root * root * root
	}
	light := conesToLight.apply(cones)
	level := func(i int) float32 { return float32(colourspace.ToSRGB(min(max(light[i], 0), 1))) }
	return Colour{R: level(0), G: level(1), B: level(2), A: float32(min(max(opacity, 0), 1))}
}

// Distance is how different two colours look, in Oklab: 1 from black to white.
func (c Colour) Distance(to Colour) float64 {
	a, b := rootsToLab.apply(c.coneRoots()), rootsToLab.apply(to.coneRoots())
	return math.Hypot(a[0]-b[0], math.Hypot(a[1]-b[1], a[2]-b[2]))
}

// IsDark reports whether light text suits it better than dark.
func (c Colour) IsDark() bool { return 0.299*c.R+0.587*c.G+0.114*c.B < 0.5 }

// Faded returns the colour at a part of its opacity.
func (c Colour) Faded(opacity float64) Colour {
	c.A *= float32(opacity)
	return c
}

// coneRoots returns the cube roots of the long, medium and short cones' responses.
func (c Colour) coneRoots() [3]float64 {
	light := [3]float64{colourspace.FromSRGB(float64(c.R)), colourspace.FromSRGB(float64(c.G)), colourspace.FromSRGB(float64(c.B))}
	cones := lightToCones.apply(light)
	return [3]float64{math.Cbrt(cones[0]), math.Cbrt(cones[1]), math.Cbrt(cones[2])}
}

type matrix [3][3]float64

// Björn Ottosson's matrices for linear sRGB.
var (
	lightToCones = matrix{
		{0.4122214708, 0.5363325363, 0.0514459929},
		{0.2119034982, 0.6806995451, 0.1073969566},
		{0.0883024619, 0.2817188376, 0.6299787005},
	}
	rootsToLab = matrix{
		{0.2104542553, 0.7936177850, -0.0040720468},
		{1.9779984951, -2.4285922050, 0.4505937099},
		{0.0259040371, 0.7827717662, -0.8086757660},
	}
	conesToLight = matrix{
		{4.0767416621, -3.3077115913, 0.2309699292},
		{-1.2684380046, 2.6097574011, -0.3413193965},
		{-0.0041960863, -0.7034186147, 1.7076147010},
	}
)

func (m *matrix) apply(v [3]float64) (out [3]float64) {
	for i, row := range m {
		out[i] = row[0]*v[0] + row[1]*v[1] + row[2]*v[2]
	}
	return out
}

// MixSRGB blends each level alone, as Lottie and the painter's gradients do.
func MixSRGB(from, to Colour, part float64) Colour {
	mix := func(a, b float32) float32 { return float32(min(max(float64(a)+float64(b-a)*part, 0), 1)) }
	return Colour{R: mix(from.R, to.R), G: mix(from.G, to.G), B: mix(from.B, to.B), A: mix(from.A, to.A)}
}
