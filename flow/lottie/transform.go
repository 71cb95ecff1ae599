package lottie

import (
	"math"

	"caskfilm/flow/lottie/geometry"
	"caskfilm/flow/lottie/signal"
	"caskfilm/media/lottie"
)

// transforms returns those of the nodes that one of the file's takes, the innermost first. It is nearly always one.
func (s scope) transforms(t lottie.Transform, autoOrient bool) []geometry.Transform {
	place := geometry.Transform{
		Anchor:   s.pair(t.Anchor, 0),
		Position: s.pair(t.Position, 0),
		Scale:    s.scale(t.Scale),
		Rotation: signal.Sum(s.number(t.Rotation, 0), s.number(t.RotationZ, 0)),
		Skew:     signal.Times(s.number(t.Skew, 0), -1),
	}
	orientation := s.curve(t.Orientation)
	place.Rotation = signal.Sum(place.Rotation, s.axis(orientation, 2, 0))
	if autoOrient {
		place.Rotation = signal.Sum(place.Rotation, geometry.Heading(place.Position))
	}
	places := []geometry.Transform{place}
	if axis := s.number(t.SkewAxis, 0); !signal.Is(place.Skew, 0) && !signal.Is(axis, 0) {
		inner := geometry.Identity
		inner.Anchor, inner.Scale, inner.Rotation = place.Anchor, place.Scale, axis
		place.Anchor, place.Scale, place.Rotation = signal.Both(0), signal.Both(1), signal.Difference(place.Rotation, axis)
		places = []geometry.Transform{inner, place}
	}
	tilt := signal.Pair{
		X: signal.Sum(s.number(t.RotationY, 0), s.axis(orientation, 1, 0)),
		Y: signal.Sum(s.number(t.RotationX, 0), s.axis(orientation, 0, 0)),
	}
	if signal.Is(tilt.X, 0) && signal.Is(tilt.Y, 0) {
		return places
	}
	s.omit("3D (a layer that tilts is only narrowed)")
	cosine := func(degrees float64) float64 { return math.Cos(degrees * geometry.RadiansPerDegree) }
	flat := geometry.Identity
	flat.Anchor, flat.Position = place.Position, place.Position
	flat.Scale = signal.Pair{X: signal.Map(tilt.X, cosine), Y: signal.Map(tilt.Y, cosine)}
	return append(places, flat)
}
