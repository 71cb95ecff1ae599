package recorder

import (
	"math"

	"caskfilm/media/lottie"
	"caskfilm/media/vector"
)

const degreesPerRadian = 180 / math.Pi

func numbersOf(m vector.Affine) []float64 { return []float64{m.XX, m.XY, m.X, m.YX, m.YY, m.Y} }

func affineOf(n []float64) vector.Affine {
	return vector.Affine{XX: n[0], XY: n[1], X: n[2], YX: n[3], YY: n[4], Y: n[5]}
}

func isIdentity(maps channel) bool { return maps.isAlways(numbersOf(vector.Identity), 1e-9) }

// stillTransform changes nothing. Some players need every one of these properties.
func stillTransform() lottie.Transform {
	return lottie.Transform{
		Anchor: lottie.Static(0, 0), Position: lottie.Static(0, 0), Scale: lottie.Static(100, 100),
		Rotation: lottie.Static(0), Opacity: lottie.Static(100),
	}
}

// transform fits a channel of maps from the track's coordinates to some whose unit takes at most outerScale pixels. It is opaque.
func (t *track) transform(maps channel, outerScale float64) lottie.Transform {
	fitted := stillTransform()
	if isIdentity(maps) {
		return fitted
	}
	pivot := vector.Pt(round(t.pivot.X, 2), round(t.pivot.Y, 2))
	near, far := t.bounds.Min.Sub(pivot), t.bounds.Max.Sub(pivot)
	reach := max(math.Hypot(max(-near.X, far.X), max(-near.Y, far.Y)), 1)
	rotation := 0.0
	parts := maps.mapped(func(numbers []float64) []float64 {
		m := affineOf(numbers)
		position := m.Apply(pivot)
		var scale vector.Point
		var skew float64
		scale, rotation, skew = decompose(m, rotation)
		return []float64{position.X, position.Y, 100 * scale.X, 100 * scale.Y, rotation, skew}
	})
	angleTolerance := pixelTolerance / (reach * t.scale) * degreesPerRadian
	fitted.Anchor = lottie.Static(pivot.X, pivot.Y)
	fitted.Position = property(parts.slice(0, 2), pixelTolerance/outerScale)
	fitted.Scale = property(parts.slice(2, 4), 100*pixelTolerance/(reach*outerScale))
	fitted.Rotation = property(parts.slice(4, 5), angleTolerance)
	if skew := parts.slice(5, 6); !skew.isAlways([]float64{0}, angleTolerance) {
		fitted.Skew, fitted.SkewAxis = property(skew, angleTolerance), lottie.Static(0)
	}
	return fitted
}

// decompose returns the parts of a map as Lottie has them. Of the rotations that would do, it picks the nearest to an earlier one.
func decompose(m vector.Affine, earlier float64) (scale vector.Point, rotation, skew float64) {
	determinant := m.XX*m.YY - m.XY*m.YX
	scale.X = math.Hypot(m.XX, m.YX)
	turn := math.Remainder(math.Atan2(m.YX, m.XX)*degreesPerRadian-earlier, 360)
	if determinant < 0 && math.Abs(turn) > 90 { // it is x that has been flipped, not y
		scale.X, turn = -scale.X, math.Remainder(turn, 180)
	}
	scale.Y = determinant / scale.X
	return scale, earlier + turn, -math.Atan((m.XX*m.XY+m.YX*m.YY)/determinant) * degreesPerRadian
}
