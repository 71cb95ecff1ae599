package render

import (
	"math"

	"caskfilm/media/mesh"
)

// surface is a triangle made ready for lighting.
type surface struct {
	facet
	number  int32
	weights [3]vec
	// normals are in the world, on the side that is seen. A flat triangle has only the first.
	normals [3]vec
	mapping mapping
}

// surfaceOf returns the painter's one surface, set to a triangle.
func (p *painter) surfaceOf(number int32) *surface {
	s := &p.surface
	if s.number == number {
		return s
	}
	s.facet, s.number = p.geometry.facet(number), number
	s.weights[0], s.weights[1], s.weights[2] = s.facet.weights()
	side := math.Copysign(1, -s.handed*s.weights[0].dot(s.a.xyw()))
	inWorld := func(n vec) vec {
		return s.toWorld[0].times(n.x * side).plus(s.toWorld[1].times(n.y * side)).plus(s.toWorld[2].times(n.z * side))
	}
	if m := s.Mesh; m.Normals == nil {
		origin := vecOf(m.Points[s.points[0]])
		s.normals[0] = inWorld(vecOf(m.Points[s.points[1]]).minus(origin).cross(vecOf(m.Points[s.points[2]]).minus(origin))).unit()
	} else {
		for i, point := range s.points {
			s.normals[i] = inWorld(vecOf(m.Normals[point]))
		}
	}
	if s.Texture != nil {
		s.mapping = s.facet.mapping()
	}
	return s
}

// mixed returns what the values at the corners come to at a place on the grid.
func (s *surface) mixed(values *[3]vec, place vec) vec {
	a, b, c := s.weights[0].dot(place), s.weights[1].dot(place), s.weights[2].dot(place)
	return values[0].times(a).plus(values[1].times(b)).plus(values[2].times(c)).times(1 / (a + b + c))
}

// placeOf returns x, y, 1 on the grid for a sample of a pixel in the row.
func (p *painter) placeOf(x, which int) vec {
	return vec{float64(x) + 0.5 + rotatedGrid[which&3], float64(p.y*samples+which) + 0.5, 1}
}

// patterned returns the colour at a sample whose surface has a texture or tints.
func (p *painter) patterned(x, which int, light vec, haze float64) vec {
	s := p.surfaceOf(p.rows[which][x].triangle())
	colour := colourOf(s.Colour).tinted(light)
	if s.Texture != nil {
		texel := s.mapping.texel(float64(x)+0.5, (float64(p.y)+0.5)*samples, samples)
		colour = colour.tinted(vec{float64(texel.R), float64(texel.G), float64(texel.B)}).times(1 / (float64(texel.A) + tiny))
	}
	if tints := s.Mesh.Tints; tints != nil {
		tint := s.mixed(&[3]vec{vecOf(tints[s.points[0]]), vecOf(tints[s.points[1]]), vecOf(tints[s.points[2]])}, p.placeOf(x, which))
		colour = colour.tinted(vec{float64(mesh.Displayed(tint.x)), float64(mesh.Displayed(tint.y)), float64(mesh.Displayed(tint.z))})
	}
	return p.exposed(s, colour, haze)
}

// exposed brings a lit colour into the display's range, and puts the air in front of it.
func (p *painter) exposed(s *surface, c vec, haze float64) vec {
	if !s.Glows {
		c = vec{shoulder(c.x), shoulder(c.y), shoulder(c.z)}
	}
	return vec{between(c.x, 0, 1), between(c.y, 0, 1), between(c.z, 0, 1)}.towards(p.air.horizon, haze)
}

// shoulder eases highlights towards white as film does, rather than clipping them.
func shoulder(level float64) float64 {
	const knee, room = 0.8, 0.2
	if over := level - knee; over > 0 {
		return knee + room*over/(room+over)
	}
	return level
}
