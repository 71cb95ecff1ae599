package render

import (
	"math"

	"caskfilm/scenes"
)

// shadingPoint is a point of a patch that has been lit.
type shadingPoint struct {
	patch    int32
	position vec
	// light multiplies a surface's displayed colour, and fog is how much of the result is hidden.
	light vec
	fog   float64
	// colour is the final one, unless the surface is textured: it has a texture or vertex colours.
	colour           vec
	textured, curved bool
	coherence
	// It is at x, y on the grid, and is reused for a sample at dx, dy from there if dx²·weightX + dy²·weightY is under 1.
	x, y, weightX, weightY float64
}

// coherence is how slowly light changes around a point, in metres.
type coherence struct {
	// Within interpolateRadius no detail can hide, and within reuseRadius the point can stand for others.
	interpolateRadius, reuseRadius float64
}

// fullCoherence is for light that has no detail.
var fullCoherence = coherence{math.MaxFloat32, math.MaxFloat32}

// shadowCoherence is for a shadow that is the same for count texels around, each of a width.
func shadowCoherence(count, width float64) coherence {
	return coherence{(count + 1.5) * width, (count + 1) * width / 2}
}

func (s coherence) intersect(other coherence) coherence {
	return coherence{fastMin(s.interpolateRadius, other.interpolateRadius), fastMin(s.reuseRadius, other.reuseRadius)}
}

// cacheColumns is how many columns of pixels may share a shading point.
const cacheColumns = 4

// pointAt returns the shading point for a sample of a pixel in the row. Most are near enough to an earlier one to reuse it.
func (p *bandShader) pointAt(x, sample int, tolerance float64) *shadingPoint {
	seen, place := p.rows[sample&3][x], p.samplePosition(x, sample)
	patch, recent := p.geometry.patchOf[seen.triangle()], &p.recent[uint(x)/cacheColumns]
	for _, s := range recent {
		if s != nil && s.patch == patch {
			if dx, dy := place.x-s.x, place.y-s.y; dx*dx*s.weightX+dy*dy*s.weightY < tolerance*tolerance {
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
		s.colour = p.environment.skyColour(ray.y / length)
		s.weightX = 1 / (pixels * pixels)
		s.weightY = 1 / (pixels * pixels * samplesPerPixel * samplesPerPixel)
		return s
	}
	depth := scenes.NearPlane / (seen.inverseDepth() + 1.0/inverseDepthScale)
	s.position = p.eye.add(ray.scale(depth))
	p.computeLighting(s, p.surfaceOf(seen.triangle()), place, ray.scale(-1/length), depth*length)
	return s
}

// computeLighting lights a point of a surface, which is seen at a place on the grid from a direction and a distance.
func (p *bandShader) computeLighting(s *shadingPoint, on *surface, place, toEye vec, distance float64) {
	s.textured, s.curved = on.Texture != nil || on.Mesh.VertexColours != nil, on.Mesh.Normals != nil
	s.light, s.fog, s.reuseRadius = vec{1, 1, 1}, p.environment.fog(distance), 5.5*p.pixelWidth*distance
	normal := on.normals[0]
	if s.curved {
		normal = on.interpolate(&on.normals, place).normalize()
		s.reuseRadius = 2.2 * p.pixelWidth * distance
	}
	if !on.Unlit {
		// Undo the layer's depth bias.
		at := s.position.sub(toEye.scale(distance * layerBias * float64(on.Layer)))
		open := 1.0
		if !s.curved { // the ambient light's direction gives a round thing shape enough
			open = p.occlusion.visibility(at, normal)
		}
		// Occlusion deepens ever faster into a corner.
		s.coherence = s.intersect(coherence{occlusionRadius / 2, occlusionRadius / 40 / math.Sqrt(1-open+epsilon)})
		sum := p.environment.ambientLight(normal, toEye).scale(open)
		ambient := sum.y
		for _, light := range p.lights {
			strength, coherent := light.illuminate(at, normal, ambient)
			sum = sum.add(light.colour.scale(strength))
			s.coherence = s.intersect(coherent)
		}
		// A display's levels go nearly as the root of light, so the root can multiply a displayed colour directly.
		s.light = vec{math.Sqrt(sum.x), math.Sqrt(sum.y), math.Sqrt(sum.z)}
	}
	s.colour = p.toneMap(on, colourOf(on.Colour).mul(s.light), s.fog)

	// A step on the grid covers more of a surface that is seen at a slant.
	facing, perMetre := normal.dot(toEye), distance*distance/(s.reuseRadius*s.reuseRadius+epsilon)
	slant, across, down := 1/fastMax(facing*facing, 1e-4), normal.dot(p.stepX), normal.dot(p.stepY)
	s.weightX = perMetre * (p.stepX.dot(p.stepX) + across*across*slant)
	s.weightY = perMetre * (p.stepY.dot(p.stepY) + down*down*slant)
}
