package raster

import (
	"image"
	"math"

	"caskfilm/media/colourspace"
	"caskfilm/media/raster/kernel"
)

// Blurred blurs every plane by the same distance in pixels.
func (f *Frame) Blurred(sigma float64) *Frame {
	return f.Resolved().mapped(func(i int, plane Plane) Plane { return plane.blurred(sigma / float64(subsampling[i])) })
}

// BlurAlpha blurs a drawing's alpha in place.
func BlurAlpha(alpha *image.Alpha, sigma float64) {
	if sigma < minSigma {
		return
	}
	plane := NewWorkspace(colourspace.Rec709).Plane(alpha.Rect.Dx(), alpha.Rect.Dy())
	for y := range plane.H {
		kernel.Widen8(plane.Row(y), alpha.Pix[y*alpha.Stride:])
	}
	plane = plane.blurred(sigma)
	for y := range plane.H {
		kernel.Narrow8(alpha.Pix[y*alpha.Stride:], plane.Row(y))
	}
}

// Blurred is a Gaussian blur, which repeats the plane's edges.
func (p Plane) Blurred(sigma float64) Plane { return p.blurred(sigma).strided() }

// minSigma is the least sigma that changes anything.
const minSigma = 0.2

// blurred is a Gaussian blur. A wide one is worked out small and enlarged, so its cost does not grow with its width.
func (p Plane) blurred(sigma float64) Plane {
	// In samples of the small picture: the whole blur, the part of it that keeps the shrinking from aliasing, and a margin for the edges.
	const widest, whole, shrinking, margin = 3.5, 2, 0.66, 3
	if sigma < minSigma {
		return p
	}
	if sigma <= widest {
		return p.convolved(sigma)
	}
	step := sigma / whole
	shrink := func(length int) axis {
		samples := int(math.Ceil(float64(length)/step)) + 2*margin
		return axis{samples: samples, start: -margin * step, step: step, filter: filter{shape: gaussian, width: shrinking * step}}
	}
	small := p.resampled(shrink(p.W), shrink(p.H)).convolved(math.Sqrt(whole*whole - shrinking*shrinking))
	return small.stretched(RectAt(Point{X: margin, Y: margin}, PointOf(p.size()).Times(1/step)), p.size())
}

// convolved is a Gaussian blur at full size. Along a row it is a sum of the same row, shifted.
func (p Plane) convolved(sigma float64) Plane {
	bell := filter{shape: gaussian, width: sigma}
	radius := int(math.Ceil(bell.radius())) - 1
	exact, weights := make([]float64, 2*radius+1), make([]int16, 2*radius+1)
	for k := range exact {
		exact[k] = bell.weight(float64(k-radius) / sigma)
	}
	quantiseWeights(weights, exact)
	out, sum := p.blank(), kernel.Filter(weights)
	defer p.work.Release(p.work.Mark(), nil)
	padded := p.work.line(p.W + 2*radius)
	rows := make([][]int16, len(weights))
	shifted := make([][]int16, len(weights))
	for k := range shifted {
		shifted[k] = padded[k:]
	}
	line, equal := padded[radius:][:p.W], equalRows{plane: p}
	for y := range p.H {
		if y > 0 && equal.same(max(y-1-radius, 0), min(y+radius, p.H-1)) {
			out.shareRowAbove(y)
			continue
		}
		for k := range rows {
			rows[k] = p.Row(min(max(y+k-radius, 0), p.H-1))
		}
		sum.Apply(line, rows...)
		kernel.Fill(padded[:radius], line[0])
		kernel.Fill(padded[radius+p.W:], line[p.W-1])
		sum.Apply(out.Row(y), shifted...)
	}
	return out
}
