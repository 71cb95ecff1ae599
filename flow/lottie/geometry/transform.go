// Package geometry has the transforms and contours of Lottie's shapes, as they change over time.
package geometry

import (
	"math"
	"slices"

	"caskfilm/flow/lottie/signal"
	"caskfilm/media/raster"
	"caskfilm/media/vector"
)

// Repeated returns a repeater's transform done some times over. It turns before it scales, which needs two nodes if the axes differ.
func (p Transform) Repeated(count signal.Number) []Transform {
	power := func(scale signal.Number) signal.Number {
		return signal.Derive(func(t float64) float64 {
			whole, part := math.Modf(count.At(t))
			factor := math.Pow(scale.At(t), math.Abs(whole)) * signal.Lerp(1, scale.At(t), math.Abs(part))
			if count.At(t) < 0 {
				factor = 1 / factor
			}
			return signal.Clamp(factor, -1000, 1000)
		}, scale.Cues, count.Cues)
	}
	all := Identity
	all.Anchor = p.Anchor
	all.Position = p.Anchor.Plus(signal.Pair{X: signal.Product(p.Position.X, count), Y: signal.Product(p.Position.Y, count)})
	if !signal.Is(p.Scale.X, 1) || !signal.Is(p.Scale.Y, 1) {
		all.Scale = signal.Pair{X: power(p.Scale.X), Y: power(p.Scale.Y)}
	}
	if signal.Is(p.Rotation, 0) {
		return []Transform{all}
	}
	if !p.Scale.Varies() && p.Scale.X.At(0) == p.Scale.Y.At(0) {
		all.Rotation = signal.Product(p.Rotation, count)
		return []Transform{all}
	}
	turn := Identity
	turn.Anchor, turn.Position, turn.Rotation = p.Anchor, p.Anchor, signal.Product(p.Rotation, count)
	return []Transform{turn, all}
}

// RadiansPerDegree converts the file's angles.
const RadiansPerDegree = math.Pi / 180

// Transform is what one node can do: it scales, skews and turns about its anchor, and puts that at its position.
type Transform struct {
	Anchor, Position, Scale signal.Pair
	// Skew is Flow's.
	Rotation, Skew signal.Number
}

// Identity moves nothing.
var Identity = Transform{
	Anchor:   signal.Both(0),
	Position: signal.Both(0),
	Scale:    signal.Both(1),
	Rotation: signal.Constant(0.0),
	Skew:     signal.Constant(0.0),
}

// Translation moves by x and y.
func Translation(x, y float64) vector.Affine { return raster.Translation(vector.Pt(x, y)) }

// IsTranslation reports whether it never scales, turns or skews.
func (p Transform) IsTranslation() bool {
	return signal.Is(p.Scale.X, 1) && signal.Is(p.Scale.Y, 1) && signal.Is(p.Rotation, 0) && signal.Is(p.Skew, 0)
}

// Offset is how far it moves its anchor.
func (p Transform) Offset() signal.Pair { return p.Position.Minus(p.Anchor) }

// Cues returns those of all its parts.
func (p Transform) Cues() []signal.Cue {
	return slices.Concat(p.Anchor.Cues(), p.Position.Cues(), p.Scale.Cues(), p.Rotation.Cues, p.Skew.Cues)
}

// Matrix returns its map at a frame.
func (p Transform) Matrix(t float64) vector.Affine {
	skew := vector.Affine{XX: 1, XY: math.Tan(signal.Clamp(p.Skew.At(t), -85, 85) * RadiansPerDegree), YY: 1}
	return raster.Translation(p.Anchor.At(t).Times(-1)).
		Then(raster.ScaleRotate(vector.Point{}, p.Scale.At(t), 0)).
		Then(skew).
		Then(raster.ScaleRotate(vector.Point{}, vector.Pt(1, 1), p.Rotation.At(t))).
		Then(raster.Translation(p.Position.At(t)))
}

// Around returns the one transform that does an inner one and then this, if there is one that keeps the keyframes of both.
func (p Transform) Around(inner Transform) (_ Transform, ok bool) {
	switch {
	case inner.IsTranslation() && !inner.Offset().Varies():
		p.Anchor = p.Anchor.Minus(inner.Offset())
		return p, true
	case p.IsTranslation() && !(p.Offset().Varies() && inner.Offset().Varies()):
		inner.Position = inner.Position.Plus(p.Offset())
		return inner, true
	}
	return p, false
}

// Heading is the way that a position is going. Before its first keyframe and after its last, it is as there.
func Heading(position signal.Pair) signal.Number {
	const glance = 0.01
	cues := signal.Compact(position.Cues())
	if len(cues) == 0 {
		return signal.Constant(0.0)
	}
	first, last := cues[0].Time+glance, cues[len(cues)-1].Time
	return signal.Derive(func(t float64) float64 {
		t = min(max(t, first), last)
		way := position.At(t).Sub(position.At(t - glance))
		return math.Atan2(way.Y, way.X) / RadiansPerDegree
	}, cues)
}
