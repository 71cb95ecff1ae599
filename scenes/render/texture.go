package render

import (
	"math"

	"caskfilm/media/mesh"
)

// textureMapping lays a texture on the grid. The coordinates at x, y are the dot products of x, y, 1 with u and v, over that with sum.
type textureMapping struct {
	texture       *mesh.Texture
	u, v, sum     vec
	width, height float64
}

func (t *triangle) textureMapping() textureMapping {
	a, b, c := t.barycentrics()
	uvs, size := t.Mesh.UVs, t.Texture.Size()
	along := func(axis int) vec {
		return a.scale(uvs[t.indices[0]][axis]).add(b.scale(uvs[t.indices[1]][axis])).add(c.scale(uvs[t.indices[2]][axis]))
	}
	return textureMapping{
		texture: t.Texture,
		u:       along(0),
		v:       along(1),
		sum:     a.add(b).add(c),
		width:   float64(size.X),
		height:  float64(size.Y),
	}
}

// sample averages the texture over a cell of the grid that is one column wide and some rows high.
func (m *textureMapping) sample(x, y, rows float64) mesh.Texel {
	place := vec{x, y, 1}
	scale := 1 / m.sum.dot(place)
	u, v := m.u.dot(place)*scale, m.v.dot(place)*scale
	across := vec{x: (m.u.x - u*m.sum.x) * m.width, y: (m.v.x - v*m.sum.x) * m.height}.scale(scale)
	down := vec{x: (m.u.y - u*m.sum.y) * m.width, y: (m.v.y - v*m.sum.y) * m.height}.scale(scale * rows)
	// At a glancing angle a pixel covers a streak. Half its length keeps detail, at the price of a little sparkle.
	one, other := across.dot(across), down.dot(down)
	return m.texture.Sample(u, v, math.Sqrt(max(min(one, other), max(one, other)/4)))
}
