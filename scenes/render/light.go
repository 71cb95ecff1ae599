package render

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"caskfilm/scenes"
)

// lightSource is a light made ready to shine.
type lightSource struct {
	scenes.Light
	// colour is in linear light, with the intensity in it.
	colour, position, direction vec
	// rangeSquared is the square of the distance at which it has its stated intensity.
	rangeSquared float64
	// cosOuter and core are the cosines of the angles at which a spot's beam ends, and begins to fade.
	cosOuter, cosInner float64

	// shadowMaps has a sun's cascades from the finest, a spot's one, or the six sides of a cube round a point.
	shadowMaps []*shadowMap
	// focus is the middle of the cascades.
	focus vec
}

// minShadowContrast is the share of the ambient light below which a lamp's shadow would be a level deep at most.
const minShadowContrast = 0.012

// innerConeRatio is the part of a spot's cone that is at full strength.
const innerConeRatio = 0.55

func newLightSource(light scenes.Light) *lightSource {
	colour, aim := colourOf(light.Colour.RGB()), vecOf(light.Target.Sub(light.Position))
	l := &lightSource{Light: light, colour: colour.mul(colour).scale(light.Intensity), position: vecOf(light.Position), direction: aim.normalize(), rangeSquared: aim.dot(aim)}
	half := mgl64.DegToRad(light.Cone / 2)
	if l.cosOuter, l.cosInner = math.Cos(half), math.Cos(innerConeRatio*half); light.Kind == scenes.Point {
		l.rangeSquared = 2 * 2
	}
	return l
}

// illuminate returns how strongly it lights a surface that has some ambient light.
func (l *lightSource) illuminate(at, normal vec, ambient float64) (strength float64, steady coherence) {
	steady = fullCoherence
	if l.Kind == scenes.Sun {
		facing := -normal.dot(l.direction)
		if facing <= 0 {
			return 0, steady
		}
		lit, steady := l.sunVisibility(at, normal, facing)
		return facing * lit, l.relaxForAmbient(ambient, facing, steady)
	}
	out := at.sub(l.position)
	squared := out.dot(out) + epsilon
	distance := math.Sqrt(squared)
	out = out.scale(1 / distance)
	facing := -normal.dot(out)
	if facing <= 0 {
		return 0, steady
	}
	// This is the inverse square, but for not burning out what is close.
	strength = facing * 2 * l.rangeSquared / (l.rangeSquared + squared)
	side, ahead := cubeFaceOf(out)
	if l.Kind == scenes.Spot {
		fade := distance * l.Cone * (math.Pi / 360 * (1 - innerConeRatio)) // the width of the pool's edge
		side, ahead, steady = 0, out.dot(l.direction), coherence{fade / 2, fade / 48}
		strength *= smoothstep((ahead - l.cosOuter) / (l.cosInner - l.cosOuter))
	}
	if l.Shadowless || strength*l.Intensity <= minShadowContrast*ambient {
		return strength, steady
	}
	texel := l.shadowMaps[side].texelWidth * distance * ahead
	lit, texels := l.shadowMaps[side].visibility(at, normal, facing, texel)
	// Towards the side of a map, texels are seen at a slant.
	return strength * lit, steady.intersect(l.relaxForAmbient(ambient, strength, shadowCoherence(texels, texel*ahead)))
}

// relaxForAmbient allows for a shadow being faint against the ambient light: its edge can then be placed less exactly.
func (l *lightSource) relaxForAmbient(ambient, strength float64, shadow coherence) coherence {
	slack := clamp(0.6*ambient/(l.Intensity*strength+epsilon), 1, 16)
	return coherence{shadow.interpolateRadius * slack, shadow.reuseRadius * slack}
}

// cubeFaces are in the order that sideOf gives.
var cubeFaces = []scenes.Vec{{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}}

// cubeFaceOf returns the side of a cube that a direction from its middle meets, and the cosine between them.
func cubeFaceOf(direction vec) (side int, cosine float64) {
	along := direction.x
	if math.Abs(direction.y) > math.Abs(along) {
		side, along = 2, direction.y
	}
	if math.Abs(direction.z) > math.Abs(along) {
		side, along = 4, direction.z
	}
	if along < 0 {
		side++
	}
	return side, math.Abs(along)
}

// sunVisibility looks in the finest cascade that has a point, and near its edge fades into the next.
func (l *lightSource) sunVisibility(at, normal vec, facing float64) (lit float64, steady coherence) {
	aside := l.focusDistance(at)
	for i, m := range l.shadowMaps {
		radius, last := m.texelWidth*cascadeRadius, i+1 == len(l.shadowMaps)
		if aside >= radius && !last {
			continue
		}
		lit, texels := m.visibility(at, normal, facing, m.texelWidth)
		if aside > cascadeBlendStart*radius && !last {
			coarse, _ := l.shadowMaps[i+1].visibility(at, normal, facing, l.shadowMaps[i+1].texelWidth)
			lit += (coarse - lit) * (aside/radius - cascadeBlendStart) / (1 - cascadeBlendStart)
		}
		return lit, shadowCoherence(texels, m.texelWidth)
	}
	return 1, fullCoherence
}

// focusDistance is how far a point is from the middle of the cascades, as the sun sees it.
func (l *lightSource) focusDistance(at vec) float64 {
	across := at.sub(l.focus).cross(l.direction)
	return math.Sqrt(across.dot(across))
}
