package render

// depthSample is how close the nearest surface is, above the number of its triangle.
type depthSample int64

const (
	// The limits in package scenes keep a view's triangles within these bits.
	indexBits = 23
	indexMask = 1<<indexBits - 1
	// inverseDepthScale is a closeness of 1. It leaves a bit spare, so that rounding cannot overflow.
	inverseDepthScale = 1 << (62 - indexBits)
	// skyIndex is the number where there is no triangle.
	skyIndex = 0
	// layerBias is how much closer each layer makes a piece: more than rounding does, and too little to be seen.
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

// triangle is a triangle of a geometry.
type triangle struct {
	*projectedObject
	indices *[3]int32
	a, b, c *clipVertex
}

func (g *geometry) triangle(number int32) triangle {
	p := &g.objects[g.objectOf[number]]
	points, corners := &p.Mesh.Triangles[int(number)-p.firstTriangle].Indices, g.vertices[p.firstVertex:]
	return triangle{projectedObject: p, indices: points, a: &corners[points[0]], b: &corners[points[1]], c: &corners[points[2]]}
}

// barycentrics gives the share of each corner in what is seen at a place on the grid: the dot product of x, y, 1 with its vector here,
// over the sum of the three. That is right in perspective, and needs no corner to be in front of the camera.
func (f *triangle) barycentrics() (a, b, c vec) {
	return f.b.xyw().cross(f.c.xyw()), f.c.xyw().cross(f.a.xyw()), f.a.xyw().cross(f.b.xyw())
}

// scanBand hands on the spans of every triangle in a band, a triangle at a time.
func (g *geometry) scanBand(band int, offsets *sampleOffsets, fill func([]span)) {
	var sides edgeCrossings
	room := make([]span, bandRows)
	top, bottom := band*bandRows, min((band+1)*bandRows, g.grid.Y)
	for _, bins := range g.bins {
		for _, number := range bins[band] {
			f := g.triangle(number)
			var shape polygon
			shape.clipNear(f.a, f.b, f.c)
			count := 0
			for row, end := shape.intersectRows(&sides, top, bottom); row < end; row++ {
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
			if f.interpolateDepth(spans, number, offsets); f.AlphaCutoff > 0 {
				f.alphaTest(spans, offsets, fill)
			} else {
				fill(spans)
			}
		}
	}
}

// interpolateDepth gives spans their samples. Closeness is linear across the grid.
func (f *triangle) interpolateDepth(spans []span, number int32, offsets *sampleOffsets) {
	a, b, c := f.barycentrics()
	plane := a.scale(f.a.z).add(b.scale(f.b.z)).add(c.scale(f.c.z)).scale((1 + layerBias*float64(f.Layer)) / a.dot(f.a.xyw()))
	step := depthSample(clamp(plane.x, -1, 1)*inverseDepthScale) << indexBits
	for i := range spans {
		s := &spans[i]
		closeness := clamp(plane.dot(vec{float64(s.from) + 0.5 + offsets[s.row&3], float64(s.row) + 0.5, 1}), 1.0/inverseDepthScale, 1)
		s.first, s.step = depthSample(closeness*inverseDepthScale)<<indexBits|depthSample(number), step
	}
}

// alphaTest hands on just those samples of some spans where the texture is opaque enough.
func (f *triangle) alphaTest(spans []span, offsets *sampleOffsets, fill func([]span)) {
	mapping, one := f.textureMapping(), make([]span, 1)
	for _, s := range spans {
		for x := s.from; x < s.to; x, s.first = x+1, s.first+s.step {
			if mapping.sample(float64(x)+0.5+offsets[s.row&3], float64(s.row)+0.5, 1).A >= f.AlphaCutoff {
				one[0] = span{row: s.row, from: x, to: x + 1, first: s.first, step: 0}
				fill(one)
			}
		}
	}
}
