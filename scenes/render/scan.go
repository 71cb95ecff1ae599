package render

import (
	"math"

	"caskfilm/media/mesh"
)

// sample is how close the nearest surface is, above the number of its triangle.
type sample int64

const (
	// The limits in package scenes keep a view's triangles within these bits.
	numberBits = 23
	numberMask = 1<<numberBits - 1
	// nearest is a closeness of 1. It leaves a bit spare, so that rounding cannot overflow.
	nearest = 1 << (62 - numberBits)
	// sky is the number where there is no triangle.
	sky = 0
	// layerStep is how much closer each layer makes a piece: more than rounding does, and too little to be seen.
	layerStep = 2e-7
)

func (s sample) triangle() int32    { return int32(s & numberMask) }
func (s sample) closeness() float64 { return float64(int64(s>>numberBits)) * (1.0 / nearest) }

// stagger moves the samples on each of four rows along from the middle of their columns.
type stagger [4]float64

// span is the samples that a triangle covers on a row.
type span struct {
	row, from, to int
	// first is the sample at from, and step what each next one adds.
	first, step sample
}

// facet is a triangle of a geometry.
type facet struct {
	*placed
	points  *[3]int32
	a, b, c *corner
}

func (g *geometry) facet(number int32) facet {
	p := &g.pieces[g.owners[number]]
	points, corners := &p.Mesh.Triangles[int(number)-p.firstTriangle].Corners, g.corners[p.firstCorner:]
	return facet{placed: p, points: points, a: &corners[points[0]], b: &corners[points[1]], c: &corners[points[2]]}
}

// weights gives the share of each corner in what is seen at a place on the grid: the dot product of x, y, 1 with its vector here,
// over the sum of the three. That is right in perspective, and needs no corner to be in front of the camera.
func (f *facet) weights() (a, b, c vec) {
	return f.b.xyw().cross(f.c.xyw()), f.c.xyw().cross(f.a.xyw()), f.a.xyw().cross(f.b.xyw())
}

// scan hands on the spans of every triangle in a band, a triangle at a time.
func (g *geometry) scan(band int, offsets *stagger, fill func([]span)) {
	var sides crossings
	room := make([]span, bandRows)
	top, bottom := band*bandRows, min((band+1)*bandRows, g.grid.Y)
	for _, bins := range g.bins {
		for _, number := range bins[band] {
			f := g.facet(number)
			var shape outline
			shape.clip(f.a, f.b, f.c)
			count := 0
			for row, end := shape.cross(&sides, top, bottom); row < end; row++ {
				offset := offsets[row&3]
				one, other := firstAfter(sides[0][uint(row)%bandRows]-offset, 0, g.grid.X), firstAfter(sides[1][uint(row)%bandRows]-offset, 0, g.grid.X)
				s := &room[count]
				s.row, s.from, s.to = row, min(one, other), max(one, other)
				count += min(s.to-s.from, 1) // an empty one is written over, which is quicker than a branch that cannot be foreseen
			}
			if count == 0 {
				continue
			}
			spans := room[:count]
			if f.measure(spans, number, offsets); f.Cutoff > 0 {
				f.cutOut(spans, offsets, fill)
			} else {
				fill(spans)
			}
		}
	}
}

// measure gives spans their samples. Closeness is linear across the grid.
func (f *facet) measure(spans []span, number int32, offsets *stagger) {
	a, b, c := f.weights()
	plane := a.times(f.a.z).plus(b.times(f.b.z)).plus(c.times(f.c.z)).times((1 + layerStep*float64(f.Layer)) / a.dot(f.a.xyw()))
	step := sample(between(plane.x, -1, 1)*nearest) << numberBits
	for i := range spans {
		s := &spans[i]
		closeness := between(plane.dot(vec{float64(s.from) + 0.5 + offsets[s.row&3], float64(s.row) + 0.5, 1}), 1.0/nearest, 1)
		s.first, s.step = sample(closeness*nearest)<<numberBits|sample(number), step
	}
}

// cutOut hands on just those samples of some spans where the texture is opaque enough.
func (f *facet) cutOut(spans []span, offsets *stagger, fill func([]span)) {
	mapping, one := f.mapping(), make([]span, 1)
	for _, s := range spans {
		for x := s.from; x < s.to; x, s.first = x+1, s.first+s.step {
			if mapping.texel(float64(x)+0.5+offsets[s.row&3], float64(s.row)+0.5, 1).A >= f.Cutoff {
				one[0] = span{row: s.row, from: x, to: x + 1, first: s.first, step: 0}
				fill(one)
			}
		}
	}
}

// mapping lays a texture on the grid. The coordinates at x, y are the dot products of x, y, 1 with u and v, over that with sum.
type mapping struct {
	texture       *mesh.Texture
	u, v, sum     vec
	width, height float64
}

func (f *facet) mapping() mapping {
	a, b, c := f.weights()
	uvs, size := f.Mesh.UVs, f.Texture.Size()
	along := func(axis int) vec {
		return a.times(uvs[f.points[0]][axis]).plus(b.times(uvs[f.points[1]][axis])).plus(c.times(uvs[f.points[2]][axis]))
	}
	return mapping{texture: f.Texture, u: along(0), v: along(1), sum: a.plus(b).plus(c), width: float64(size.X), height: float64(size.Y)}
}

// texel averages the texture over a cell of the grid that is one column wide and some rows high.
func (m *mapping) texel(x, y, rows float64) mesh.Texel {
	place := vec{x, y, 1}
	scale := 1 / m.sum.dot(place)
	u, v := m.u.dot(place)*scale, m.v.dot(place)*scale
	across := vec{x: (m.u.x - u*m.sum.x) * m.width, y: (m.v.x - v*m.sum.x) * m.height}.times(scale)
	down := vec{x: (m.u.y - u*m.sum.y) * m.width, y: (m.v.y - v*m.sum.y) * m.height}.times(scale * rows)
	// At a glancing angle a pixel covers a streak. Half its length keeps detail, at the price of a little sparkle.
	one, other := across.dot(across), down.dot(down)
	return m.texture.At(u, v, math.Sqrt(max(min(one, other), max(one, other)/4)))
}
