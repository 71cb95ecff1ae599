package render

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"caskfilm/scenes"
)

// lightSource is a scene's light with its derived values and shadow maps.
type lightSource struct {
	scenes.Light
	// colour is in linear light, with the intensity in it.
	colour, position, direction vec
	// rangeSquared is the square of the distance at which it has its stated intensity.
	rangeSquared float64
	// cosOuter and cosInner are the cosines of the angles at which a spot's beam ends, and begins to fade.
	cosOuter, cosInner float64

	// shadowMaps has a sun's cascades from the finest, a spot's one, or the six faces of a point light's cube map.
	shadowMaps []*shadowMap
	// focus is the middle of the cascades.
	focus vec
}

// minShadowContrast is the share of the ambient light below which a light's shadow would be a level deep at most.
const minShadowContrast = 0.012

// innerConeRatio is the part of a spot's cone that is at full strength.
const innerConeRatio = 0.55

func newLightSource(light scenes.Light) *lightSource {
	colour, aim := colourOf(light.Colour.RGB()), vecOf(light.Target.Sub(light.Position))
	l := &lightSource{
		Light:        light,
		colour:       colour.mul(colour).scale(light.Intensity),
		position:     vecOf(light.Position),
		direction:    aim.normalize(),
		rangeSquared: aim.dot(aim),
	}
	half := mgl64.DegToRad(light.Cone / 2)
	l.cosOuter, l.cosInner = math.Cos(half), math.Cos(innerConeRatio*half)
	if light.Kind == scenes.Point {
		l.rangeSquared = 2 * 2
	}
	return l
}

// illuminate returns the light's diffuse (Lambertian) strength on a surface, with falloff and shadow.
func (l *lightSource) illuminate(at, normal vec, ambient float64) (strength float64, coherent coherence) {
	coherent = fullCoherence
	if l.Kind == scenes.Sun {
		facing := -normal.dot(l.direction)
		if facing <= 0 {
			return 0, coherent
		}
		lit, coherent := l.sunVisibility(at, normal, facing)
		return facing * lit, l.relaxForAmbient(ambient, facing, coherent)
	}
	out := at.sub(l.position)
	squared := out.dot(out) + epsilon
	distance := math.Sqrt(squared)
	out = out.scale(1 / distance)
	facing := -normal.dot(out)
	if facing <= 0 {
		return 0, coherent
	}
	// Inverse-square falloff, softened so that what is close does not burn out.
	strength = facing * 2 * l.rangeSquared / (l.rangeSquared + squared)
	face, ahead := cubeFaceOf(out)
	if l.Kind == scenes.Spot {
		fade := distance * l.Cone * (math.Pi / 360 * (1 - innerConeRatio)) // the width of the pool's edge
		face, ahead, coherent = 0, out.dot(l.direction), coherence{fade / 2, fade / 48}
		strength *= smoothstep((ahead - l.cosOuter) / (l.cosInner - l.cosOuter))
	}
	if l.Shadowless || strength*l.Intensity <= minShadowContrast*ambient {
		return strength, coherent
	}
	texel := l.shadowMaps[face].texelWidth * distance * ahead
	lit, texels := l.shadowMaps[face].visibility(at, normal, facing, texel)
	// Towards the side of a map, texels are seen at a slant.
	return strength * lit, coherent.intersect(l.relaxForAmbient(ambient, strength, shadowCoherence(texels, texel*ahead)))
}

// relaxForAmbient allows for a shadow being faint against the ambient light: its edge can then be placed less exactly.
func (l *lightSource) relaxForAmbient(ambient, strength float64, shadow coherence) coherence {
	slack := clamp(0.6*ambient/(l.Intensity*strength+epsilon), 1, 16)
	return coherence{shadow.interpolateRadius * slack, shadow.reuseRadius * slack}
}

// cubeFaces are in the order that cubeFaceOf gives.
var cubeFaces = []scenes.Vec{{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}}

// cubeFaceOf returns the face of a cube map that a direction meets, and the cosine between them.
func cubeFaceOf(direction vec) (face int, cosine float64) {
	along := direction.x
	if math.Abs(direction.y) > math.Abs(along) {
		face, along = 2, direction.y
	}
	if math.Abs(direction.z) > math.Abs(along) {
		face, along = 4, direction.z
	}
	if along < 0 {
		face++
	}
	return face, math.Abs(along)
}

// sunVisibility looks in the finest cascade that has a point, and near its edge fades into the next.
func (l *lightSource) sunVisibility(at, normal vec, facing float64) (lit float64, coherent coherence) {
	distance := l.focusDistance(at)
	for i, m := range l.shadowMaps {
		radius, last := m.texelWidth*cascadeRadius, i+1 == len(l.shadowMaps)
		if distance >= radius && !last {
			continue
		}
		lit, texels := m.visibility(at, normal, facing, m.texelWidth)
		if distance > cascadeBlendStart*radius && !last {
			coarse, _ := l.shadowMaps[i+1].visibility(at, normal, facing, l.shadowMaps[i+1].texelWidth)
			lit += (coarse - lit) * (distance/radius - cascadeBlendStart) / (1 - cascadeBlendStart)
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
