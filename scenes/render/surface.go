package render

import (
	"math"

	"caskfilm/media/mesh"
)

// surface is a triangle made ready for lighting.
type surface struct {
	triangle
	index   int32
	weights [3]vec
	// normals are in the world, on the side that is seen. A flat triangle has only the first.
	normals [3]vec
	mapping textureMapping
}

// surfaceOf returns the shader's one surface, set to a triangle.
func (p *bandShader) surfaceOf(index int32) *surface {
	s := &p.surface
	if s.index == index {
		return s
	}
	s.triangle, s.index = p.geometry.triangle(index), index
	s.weights[0], s.weights[1], s.weights[2] = s.triangle.barycentrics()
	side := math.Copysign(1, -s.handedness*s.weights[0].dot(s.a.xyw()))
	inWorld := func(n vec) vec {
		return s.normalMatrix[0].scale(n.x * side).add(s.normalMatrix[1].scale(n.y * side)).add(s.normalMatrix[2].scale(n.z * side))
	}
	if m := s.Mesh; m.Normals == nil {
		origin := vecOf(m.Vertices[s.indices[0]])
		s.normals[0] = inWorld(vecOf(m.Vertices[s.indices[1]]).sub(origin).cross(vecOf(m.Vertices[s.indices[2]]).sub(origin))).normalize()
	} else {
		for i, point := range s.indices {
			s.normals[i] = inWorld(vecOf(m.Normals[point]))
		}
	}
	if s.Texture != nil {
		s.mapping = s.triangle.textureMapping()
	}
	return s
}

// interpolate blends values at the vertices for a place on the grid.
func (s *surface) interpolate(values *[3]vec, place vec) vec {
	a, b, c := s.weights[0].dot(place), s.weights[1].dot(place), s.weights[2].dot(place)
	return values[0].scale(a).add(values[1].scale(b)).add(values[2].scale(c)).scale(1 / (a + b + c))
}

// samplePosition returns x, y, 1 on the grid for a sample of a pixel in the row.
func (p *bandShader) samplePosition(x, sample int) vec {
	return vec{float64(x) + 0.5 + rotatedGrid[sample&3], float64(p.y*samplesPerPixel+sample) + 0.5, 1}
}

// texturedColour returns the colour at a sample whose surface has a texture or vertex colours.
func (p *bandShader) texturedColour(x, sample int, light vec, fog float64) vec {
	s := p.surfaceOf(p.rows[sample][x].triangle())
	colour := colourOf(s.Colour).mul(light)
	if s.Texture != nil {
		texel := s.mapping.sample(float64(x)+0.5, (float64(p.y)+0.5)*samplesPerPixel, samplesPerPixel)
		colour = colour.mul(vec{float64(texel.R), float64(texel.G), float64(texel.B)}).scale(1 / (float64(texel.A) + epsilon))
	}
	if colours := s.Mesh.VertexColours; colours != nil {
		atVertices := [3]vec{vecOf(colours[s.indices[0]]), vecOf(colours[s.indices[1]]), vecOf(colours[s.indices[2]])}
		tint := s.interpolate(&atVertices, p.samplePosition(x, sample))
		colour = colour.mul(vec{
			float64(mesh.LinearToSRGB(tint.x)),
			float64(mesh.LinearToSRGB(tint.y)),
			float64(mesh.LinearToSRGB(tint.z)),
		})
	}
	return p.toneMap(s, colour, fog)
}
