package render

import (
	"math"

	"caskfilm/scenes"
)

// shadingPoint is a point of a patch that has been lit.
type shadingPoint struct {
	patch    int32
	position vec
	// light multiplies a surface's displayed colour, and haze is how much of the result the air hides.
	light vec
	fog   float64
	// colour is the outcome, but for any texture or tints, which make it patterned.
	colour           vec
	textured, curved bool
	coherence
	// It is at x, y on the grid. Weighed by across and down, the squares of the way to a sample that it will do for add to under 1.
	x, y, weightX, weightY float64
}

// coherence is how slowly light changes around a point, in metres.
type coherence struct {
	// Within reach no detail can hide, and within likeness the point will do for others.
	interpolateRadius, reuseRadius float64
}

// fullCoherence is for light that has no detail.
var fullCoherence = coherence{math.MaxFloat32, math.MaxFloat32}

// shadowCoherence is for a shadow that is the same for some texels of a width around.
func shadowCoherence(count, width float64) coherence {
	return coherence{(count + 1.5) * width, (count + 1) * width / 2}
}

func (s coherence) intersect(other coherence) coherence {
	return coherence{fastMin(s.interpolateRadius, other.interpolateRadius), fastMin(s.reuseRadius, other.reuseRadius)}
}

// cacheColumns is how many columns of pixels may share a shade.
const cacheColumns = 4

// pointAt returns the shade of a sample of a pixel in the row. Most are so near an earlier one that it serves again.
func (p *bandShader) pointAt(x, which int, leeway float64) *shadingPoint {
	seen, place := p.rows[which&3][x], p.samplePosition(x, which)
	patch, recent := p.geometry.patchOf[seen.triangle()], &p.recent[uint(x)/cacheColumns]
	for _, s := range recent {
		if s != nil && s.patch == patch {
			if dx, dy := place.x-s.x, place.y-s.y; dx*dx*s.weightX+dy*dy*s.weightY < leeway*leeway {
				return s
			}
		}
	}
	p.points = append(p.points, shadingPoint{})
	s := &p.points[len(p.points)-1]
	s.patch, s.x, s.y, s.coherence = patch, place.x, place.y, fullCoherence
	recent[0], recent[1], recent[2] = s, recent[0], recent[1]
	ray := p.topLeft.add(p.stepX.scale(place.x)).add(p.stepY.scale(place.y))
	length := math.Sqrt(ray.dot(ray))
	if patch == skyIndex {
		const pixels = 2.5
		s.colour, s.weightX, s.weightY = p.environment.skyColour(ray.y/length), 1/(pixels*pixels), 1/(pixels*pixels*samplesPerPixel*samplesPerPixel)
		return s
	}
	depth := scenes.NearPlane / (seen.inverseDepth() + 1.0/inverseDepthScale)
	s.position = p.eye.add(ray.scale(depth))
	p.computeLighting(s, p.surfaceOf(seen.triangle()), place, ray.scale(-1/length), depth*length)
	return s
}

// computeLighting works out a shade on a surface, which is seen at a place on the grid from a direction and a distance.
func (p *bandShader) computeLighting(s *shadingPoint, on *surface, place, toEye vec, distance float64) {
	s.textured, s.curved = on.Texture != nil || on.Mesh.VertexColours != nil, on.Mesh.Normals != nil
	s.light, s.fog, s.reuseRadius = vec{1, 1, 1}, p.environment.fog(distance), 5.5*p.pixelWidth*distance
	normal := on.normals[0]
	if s.curved {
		normal, s.reuseRadius = on.interpolate(&on.normals, place).normalize(), 2.2*p.pixelWidth*distance
	}
	if !on.Unlit {
		// Its layer brought it a little closer than it is.
		at := s.position.sub(toEye.scale(distance * layerBias * float64(on.Layer)))
		open := 1.0
		if !s.curved { // a round thing has shape enough from the ambient light's own lean
			open = p.occlusion.visibility(at, normal)
		}
		s.coherence = s.intersect(coherence{occlusionRadius / 2, occlusionRadius / 40 / math.Sqrt(1-open+epsilon)}) // shade deepens ever faster into a corner
		sum := p.environment.ambientLight(normal, toEye).scale(open)
		ambient := sum.y
		for _, lamp := range p.lights {
			strength, steady := lamp.illuminate(at, normal, ambient)
			sum, s.coherence = sum.add(lamp.colour.scale(strength)), s.intersect(steady)
		}
		// A display's levels go nearly as the root of light, so the root can multiply a displayed colour directly.
		s.light = vec{math.Sqrt(sum.x), math.Sqrt(sum.y), math.Sqrt(sum.z)}
	}
	s.colour = p.toneMap(on, colourOf(on.Colour).mul(s.light), s.fog)

	// A step on the grid covers more of a surface that is seen at a slant.
	facing, perMetre := normal.dot(toEye), distance*distance/(s.reuseRadius*s.reuseRadius+epsilon)
	slant, across, down := 1/fastMax(facing*facing, 1e-4), normal.dot(p.stepX), normal.dot(p.stepY)
	s.weightX, s.weightY = perMetre*(p.stepX.dot(p.stepX)+across*across*slant), perMetre*(p.stepY.dot(p.stepY)+down*down*slant)
}
