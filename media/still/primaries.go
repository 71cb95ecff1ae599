package still

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// chromaticity is a place on the CIE 1931 diagram.
type chromaticity struct{ x, y float64 }

func (c chromaticity) xyz() mgl64.Vec3 { return mgl64.Vec3{c.x / c.y, 1, (1 - c.x - c.y) / c.y} }

type primaries struct{ white, red, green, blue chromaticity }

var (
	d65      = chromaticity{0.3127, 0.3290}
	bt709    = primaries{white: d65, red: chromaticity{0.64, 0.33}, green: chromaticity{0.30, 0.60}, blue: chromaticity{0.15, 0.06}}
	p3       = primaries{white: d65, red: chromaticity{0.68, 0.32}, green: chromaticity{0.265, 0.69}, blue: bt709.blue}
	adobeRGB = primaries{white: d65, red: bt709.red, green: chromaticity{0.21, 0.71}, blue: bt709.blue}
	bt2020   = primaries{white: d65, red: chromaticity{0.708, 0.292}, green: chromaticity{0.17, 0.797}, blue: chromaticity{0.131, 0.046}}
)

func (p primaries) toXYZ() mgl64.Mat3 {
	unscaled := mgl64.Mat3FromCols(p.red.xyz(), p.green.xyz(), p.blue.xyz())
	return unscaled.Mul3(mgl64.Diag3(unscaled.Inv().Mul3x1(p.white.xyz())))
}

// bradford gives the responses that are scaled to take one white to another (ICC.1, E.3).
var bradford = mgl64.Mat3FromRows(
	mgl64.Vec3{0.8951, 0.2664, -0.1614}, mgl64.Vec3{-0.7502, 1.7135, 0.0367}, mgl64.Vec3{0.0389, -0.0685, 1.0296})

// withCurve returns the meaning of samples that have these primaries and a curve.
func (p primaries) withCurve(curve func(float64) float64) toLinear {
	from, to := bradford.Mul3x1(p.white.xyz()), bradford.Mul3x1(d65.xyz())
	adaptation := bradford.Inv().Mul3(mgl64.Diag3(mgl64.Vec3{to[0] / from[0], to[1] / from[1], to[2] / from[2]})).Mul3(bradford)
	matrix := bt709.toXYZ().Inv().Mul3(adaptation).Mul3(p.toXYZ())
	return func(s samples) mgl64.Vec3 { return matrix.Mul3x1(mgl64.Vec3{curve(s[0]), curve(s[1]), curve(s[2])}) }
}

func power(gamma float64) func(float64) float64 {
	return func(v float64) float64 { return math.Pow(v, gamma) }
}
