package lottie

import (
	"math"
	"slices"

	"caskfilm/media/lottie"
	"caskfilm/media/raster"
	"caskfilm/media/vector"
)

const radiansPerDegree = math.Pi / 180

// transform is what one node can do: it scales, skews and turns about its anchor, and puts that at its position.
type transform struct {
	anchor, position, scale pair
	// skew is Flow's.
	rotation, skew number
}

var identity = transform{anchor: both(0), position: both(0), scale: both(1), rotation: constant(0.0), skew: constant(0.0)}

func translation(x, y float64) vector.Affine { return raster.Translation(vector.Pt(x, y)) }

func (p transform) isTranslation() bool {
	return is(p.scale.x, 1) && is(p.scale.y, 1) && is(p.rotation, 0) && is(p.skew, 0)
}

// offset is how far it moves its anchor.
func (p transform) offset() pair { return p.position.minus(p.anchor) }

func (p transform) cues() []cue {
	return slices.Concat(p.anchor.cues(), p.position.cues(), p.scale.cues(), p.rotation.cues, p.skew.cues)
}

func (p transform) matrix(t float64) vector.Affine {
	skew := vector.Affine{XX: 1, XY: math.Tan(clamp(p.skew.at(t), -85, 85) * radiansPerDegree), YY: 1}
	return raster.Translation(p.anchor.at(t).Times(-1)).
		Then(raster.ScaleRotate(vector.Point{}, p.scale.at(t), 0)).
		Then(skew).
		Then(raster.ScaleRotate(vector.Point{}, vector.Pt(1, 1), p.rotation.at(t))).
		Then(raster.Translation(p.position.at(t)))
}

// around returns the one transform that does an inner one and then this, if there is one that keeps the keyframes of both.
func (p transform) around(inner transform) (_ transform, ok bool) {
	switch {
	case inner.isTranslation() && !inner.offset().varies():
		p.anchor = p.anchor.minus(inner.offset())
		return p, true
	case p.isTranslation() && !(p.offset().varies() && inner.offset().varies()):
		inner.position = inner.position.plus(p.offset())
		return inner, true
	}
	return p, false
}

// transforms returns those of the nodes that one of the file's takes, the innermost first. It is nearly always one.
func (s scope) transforms(t lottie.Transform, autoOrient bool) []transform {
	place := transform{
		anchor:   s.pair(t.Anchor, 0),
		position: s.pair(t.Position, 0),
		scale:    s.scale(t.Scale),
		rotation: sum(s.number(t.Rotation, 0), s.number(t.RotationZ, 0)),
		skew:     times(s.number(t.Skew, 0), -1),
	}
	orientation := s.curve(t.Orientation)
	place.rotation = sum(place.rotation, s.axis(orientation, 2, 0))
	if autoOrient {
		place.rotation = sum(place.rotation, heading(place.position))
	}
	places := []transform{place}
	if axis := s.number(t.SkewAxis, 0); !is(place.skew, 0) && !is(axis, 0) {
		inner := identity
		inner.anchor, inner.scale, inner.rotation = place.anchor, place.scale, axis
		place.anchor, place.scale, place.rotation = both(0), both(1), difference(place.rotation, axis)
		places = []transform{inner, place}
	}
	tilt := pair{x: sum(s.number(t.RotationY, 0), s.axis(orientation, 1, 0)), y: sum(s.number(t.RotationX, 0), s.axis(orientation, 0, 0))}
	if is(tilt.x, 0) && is(tilt.y, 0) {
		return places
	}
	s.omit("3D (a layer that tilts is only narrowed)")
	cosine := func(degrees float64) float64 { return math.Cos(degrees * radiansPerDegree) }
	flat := identity
	flat.anchor, flat.position = place.position, place.position
	flat.scale = pair{x: mapped(tilt.x, cosine), y: mapped(tilt.y, cosine)}
	return append(places, flat)
}

// heading is the way that a position is going. Before its first keyframe and after its last, it is as there.
func heading(position pair) number {
	const glance = 0.01
	cues := compact(position.cues())
	if len(cues) == 0 {
		return constant(0.0)
	}
	first, last := cues[0].time+glance, cues[len(cues)-1].time
	return derive(func(t float64) float64 {
		t = min(max(t, first), last)
		way := position.at(t).Sub(position.at(t - glance))
		return math.Atan2(way.Y, way.X) / radiansPerDegree
	}, cues)
}
