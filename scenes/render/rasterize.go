package render

// depthSample is an entry of the depth buffer: the nearest surface's inverse depth, above the index of its triangle.
type depthSample int64

const (
	// The limits in package scenes keep a view's triangles within these bits.
	indexBits = 23
	indexMask = 1<<indexBits - 1
	// inverseDepthScale stands for an inverse depth of 1. It leaves a bit spare, so that rounding cannot overflow.
	inverseDepthScale = 1 << (62 - indexBits)
	// skyIndex is the index where there is no triangle.
	skyIndex = 0
	// layerBias is the depth bias of each layer, against z-fighting: more than rounding, and too little to be seen.
	layerBias = 2e-7
)

func (s depthSample) triangle() int32 { return int32(s & indexMask) }
func (s depthSample) inverseDepth() float64 {
	return float64(int64(s>>indexBits)) * (1.0 / inverseDepthScale)
}

// sampleOffsets moves the samples on each of four rows along from the middle of their columns.
type sampleOffsets [4]float64

// span is the samples that a triangle covers on a row.
type span struct {
	row, from, to int
	// first is the sample at from, and step what each next one adds.
	first, step depthSample
}

// triangle is one of a geometry's, in clip space.
type triangle struct {
	*projectedObject
	indices *[3]int32
	a, b, c *clipVertex
}

func (g *geometry) triangle(index int32) triangle {
	p := &g.objects[g.objectOf[index]]
	points := &p.Mesh.Triangles[int(index)-p.firstTriangle].Indices
	vertices := g.vertices[p.firstVertex:]
	return triangle{projectedObject: p, indices: points, a: &vertices[points[0]], b: &vertices[points[1]], c: &vertices[points[2]]}
}

// barycentrics gives each vertex's weight at x, y on the grid: the dot product of x, y, 1 with its vector here,
// over the sum of the three. That is perspective-correct, and needs no vertex to be in front of the camera.
func (t *triangle) barycentrics() (a, b, c vec) {
	return t.b.xyw().cross(t.c.xyw()), t.c.xyw().cross(t.a.xyw()), t.a.xyw().cross(t.b.xyw())
}

// scanBand scan-converts the triangles of a band, and passes each one's spans to fill.
func (g *geometry) scanBand(band int, offsets *sampleOffsets, fill func([]span)) {
	var sides edgeCrossings
	buffer := make([]span, bandRows)
	top, bottom := band*bandRows, min((band+1)*bandRows, g.grid.Y)
	for _, bins := range g.bins {
		for _, index := range bins[band] {
			t := g.triangle(index)
			var clipped polygon
			clipped.clipNear(t.a, t.b, t.c)
			count := 0
			for row, end := clipped.intersectRows(&sides, top, bottom); row < end; row++ {
				offset := offsets[row&3]
				one := firstAfter(sides[0][uint(row)%bandRows]-offset, 0, g.grid.X)
				other := firstAfter(sides[1][uint(row)%bandRows]-offset, 0, g.grid.X)
				s := &buffer[count]
				s.row, s.from, s.to = row, min(one, other), max(one, other)
				count += min(s.to-s.from, 1) // an empty one is written over, which is quicker than a branch that cannot be foreseen
			}
			if count == 0 {
				continue
			}
			spans := buffer[:count]
			t.interpolateDepth(spans, index, offsets)
			if t.AlphaCutoff > 0 {
				t.alphaTest(spans, offsets, fill)
			} else {
				fill(spans)
			}
		}
	}
}

// interpolateDepth gives spans their samples. Inverse depth is linear across the grid.
func (t *triangle) interpolateDepth(spans []span, index int32, offsets *sampleOffsets) {
	a, b, c := t.barycentrics()
	plane := a.scale(t.a.z).add(b.scale(t.b.z)).add(c.scale(t.c.z)).scale((1 + layerBias*float64(t.Layer)) / a.dot(t.a.xyw()))
	step := depthSample(clamp(plane.x, -1, 1)*inverseDepthScale) << indexBits
	for i := range spans {
		s := &spans[i]
		inverseDepth := clamp(plane.dot(vec{float64(s.from) + 0.5 + offsets[s.row&3], float64(s.row) + 0.5, 1}), 1.0/inverseDepthScale, 1)
		s.first, s.step = depthSample(inverseDepth*inverseDepthScale)<<indexBits|depthSample(index), step
	}
}

// alphaTest passes to fill only the samples where the texture is opaque enough.
func (t *triangle) alphaTest(spans []span, offsets *sampleOffsets, fill func([]span)) {
	mapping, one := t.textureMapping(), make([]span, 1)
	for _, s := range spans {
		for x := s.from; x < s.to; x, s.first = x+1, s.first+s.step {
			if mapping.sample(float64(x)+0.5+offsets[s.row&3], float64(s.row)+0.5, 1).A >= t.AlphaCutoff {
				one[0] = span{row: s.row, from: x, to: x + 1, first: s.first, step: 0}
				fill(one)
			}
		}
	}
}
