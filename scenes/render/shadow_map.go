package render

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"caskfilm/internal/process"
)

// shadowView is a square view from a light. Its side is whole bands.
type shadowView struct {
	projection mgl64.Mat4
	side       int
	// texelWidth is in metres: everywhere for a sun, and a metre in front of any other light.
	texelWidth float64
}

// shadowMap is the inverse depth of the nearest surface in each direction from a light.
type shadowMap struct {
	shadowView
	// static has only what does not move, and combined has everything.
	static, combined []int32
	// dirty marks the bands in which the two may differ.
	dirty []bool
	// dynamicObjects are those that were last drawn into combined.
	dynamicObjects []Object
	// staticEdges goes with static, and edges with combined.
	staticEdges, edges edgeDistances
	umbra              umbra
}

var shadowLODTolerance = vec{x: 1, y: 1}

// shadowDepthShift takes a depthSample down to a shadow map's 32 bits.
const shadowDepthShift = 32

func (m *shadowMap) drawStatic(g *geometry, view shadowView, objects []Object) {
	g.project(objects, view.projection, image.Pt(view.side, view.side), shadowLODTolerance)
	m.shadowView = view
	m.static = resize(m.static, view.side*view.side)
	m.combined = resize(m.combined, view.side*view.side)
	m.dirty = resize(m.dirty, g.bands())
	parallelFor(process.Cores(), g.bands(), func(_, band int) {
		clear(m.band(m.static, band))
		g.scanBand(band, &sampleOffsets{}, func(spans []span) { m.fill(m.static, spans) })
		m.dirty[band] = true
	})
	m.staticEdges.findEdges(m.static, m.side)
	m.umbra.build(m.static, m.side)
}

func (m *shadowMap) drawDynamic(g *geometry, objects []Object) {
	g.project(objects, m.projection, image.Pt(m.side, m.side), shadowLODTolerance)
	m.dynamicObjects = objects
	m.edges.copyFrom(m.staticEdges)
	parallelFor(process.Cores(), g.bands(), func(_, band int) {
		if m.dirty[band] {
			copy(m.band(m.combined, band), m.band(m.static, band))
			m.dirty[band] = false
		}
		g.scanBand(band, &sampleOffsets{}, func(spans []span) {
			m.fill(m.combined, spans)
			m.edges.markEdges(spans)
			m.dirty[band] = true
		})
	})
	m.edges.distanceTransform()
}

func (m *shadowMap) band(texels []int32, band int) []int32 {
	return texels[band*bandRows*m.side : (band+1)*bandRows*m.side]
}

func (m *shadowMap) fill(texels []int32, spans []span) {
	for _, s := range spans {
		row, next := texels[s.row*m.side+s.from:s.row*m.side+s.to], s.first
		for i := range row {
			row[i], next = max(row[i], int32(next>>shadowDepthShift)), next+s.step
		}
	}
}

// pcfSide is the texels each way of the percentage-closer filter, which softens the edge of a shadow.
const pcfSide = 6

// visibility returns how much of the light reaches a surface that faces it by some cosine, where a texel has a width,
// and for how many texels around that is sure to be the same. At the edge of a shadow, that is none.
func (m *shadowMap) visibility(at, normal vec, facing, texel float64) (lit, uniformTexels float64) {
	// A normal offset against shadow acne: no filtered texel may find the point's own surface in front of it.
	lift := texel * (0.4 + pcfSide/2*math.Sqrt(math.Abs(1-facing*facing)))
	c := transformPoint(&m.projection, at.add(normal.scale(lift)))
	scale := 1 / c.w
	x, y := c.x*scale*float64(m.side)-(pcfSide-1)/2.0, c.y*scale*float64(m.side)-(pcfSide-1)/2.0
	if last := float64(m.side - pcfSide); !(c.w > 0 && x >= 0 && y >= 0 && x < last && y < last) {
		return 1, cellSide
	}
	left := int(x)
	top := int(y)
	inverseDepth := int32(clamp(c.z*scale, 0, 1) * (inverseDepthScale << indexBits >> shadowDepthShift))
	// open is 1 where the light gets as far as the point, and otherwise 0.
	open := func(nearest int32) float64 { return float64(int32(uint32(nearest-inverseDepth-1) >> 31)) }
	column, row := left+pcfSide/2, top+pcfSide/2
	clearRadius := m.edges.clearRadius(column, row)
	if m.umbra.covers(column, row, inverseDepth) {
		return 0, float64(max(clearRadius, umbraRadius))
	}
	if clearRadius >= pcfSide/2 {
		return open(m.combined[row*m.side+column]), float64(clearRadius)
	}
	texels := m.combined[top*m.side+left:]
	// Most points near an edge are still wholly on one side of it. A difference is negative where the light is blocked.
	someBlocked, allBlocked := int32(0), int32(-1)
	for i := range pcfSide {
		row := (*[pcfSide]int32)(texels[i*m.side:])
		a := inverseDepth - row[0]
		b := inverseDepth - row[1]
		c := inverseDepth - row[2]
		d := inverseDepth - row[3]
		e := inverseDepth - row[4]
		f := inverseDepth - row[5]
		someBlocked, allBlocked = someBlocked|a|b|c|d|e|f, allBlocked&a&b&c&d&e&f
	}
	if someBlocked >= 0 || allBlocked < 0 {
		return open(texels[0]), pcfSide / 2
	}
	across, down := pcfWeights(x-float64(left)), pcfWeights(y-float64(top))
	for i, weight := range &down {
		row := (*[pcfSide]int32)(texels[i*m.side:])
		lit += weight * (across[0]*open(row[0]) + across[1]*open(row[1]) + across[2]*open(row[2]) +
			across[3]*open(row[3]) + across[4]*open(row[4]) + across[5]*open(row[5]))
	}
	if lit < 0.01 || lit > 0.99 {
		return lit, 1
	}
	return lit, 0
}

// pcfWeights returns weights for a point between the middle two texels: a cubic B-spline, averaged over three.
func pcfWeights(t float64) [pcfSide]float64 {
	s := 1 - t
	a := s * s * s * (1.0 / 18)
	b := 2.0/9 - t*t*(1.0/3-t*(1.0/6))
	c := 2.0/9 - s*s*(1.0/3-s*(1.0/6))
	d := t * t * t * (1.0 / 18)
	return [pcfSide]float64{a, a + b, a + b + c, b + c + d, c + d, d}
}
