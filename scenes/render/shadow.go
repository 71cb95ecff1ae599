package render

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"caskfilm/internal/process"
)

// outlook is a square view from a light. Its side is whole bands.
type outlook struct {
	projection mgl64.Mat4
	side       int
	// texel is the width of one in metres: everywhere for a sun, and a metre in front of any other light.
	texel float64
}

// shadowMap is how close to a light the nearest surface is, in each direction.
type shadowMap struct {
	outlook
	// still has only what does not move, and all has everything.
	still, all []int32
	// stale marks the bands in which the two may differ.
	stale []bool
	// cast is the moving pieces that are in it.
	cast []Piece
	// stillCalm and calm go with them.
	stillCalm, calm calm
	umbra           umbra
}

var lostInTheFilter = vec{x: 1, y: 1}

// mapShift takes a sample down to a map's closeness.
const mapShift = 32

func (m *shadowMap) drawStill(g *geometry, view outlook, pieces []Piece) {
	g.project(pieces, view.projection, image.Pt(view.side, view.side), lostInTheFilter)
	m.outlook, m.still, m.all, m.stale = view, sized(m.still, view.side*view.side), sized(m.all, view.side*view.side), sized(m.stale, g.bands())
	share(process.Cores(), g.bands(), func(_, band int) {
		clear(m.band(m.still, band))
		g.scan(band, &stagger{}, func(spans []span) { m.fill(m.still, spans) })
		m.stale[band] = true
	})
	m.stillCalm.survey(m.still, m.side)
	m.umbra.survey(m.still, m.side)
}

func (m *shadowMap) drawMoving(g *geometry, pieces []Piece) {
	g.project(pieces, m.projection, image.Pt(m.side, m.side), lostInTheFilter)
	m.cast = pieces
	m.calm.copy(m.stillCalm)
	share(process.Cores(), g.bands(), func(_, band int) {
		if m.stale[band] {
			copy(m.band(m.all, band), m.band(m.still, band))
			m.stale[band] = false
		}
		g.scan(band, &stagger{}, func(spans []span) {
			m.fill(m.all, spans)
			m.calm.disturb(spans)
			m.stale[band] = true
		})
	})
	m.calm.spread()
}

func (m *shadowMap) band(texels []int32, band int) []int32 {
	return texels[band*bandRows*m.side : (band+1)*bandRows*m.side]
}

func (m *shadowMap) fill(texels []int32, spans []span) {
	for _, s := range spans {
		row, next := texels[s.row*m.side+s.from:s.row*m.side+s.to], s.first
		for i := range row {
			row[i], next = max(row[i], int32(next>>mapShift)), next+s.step
		}
	}
}

// filterSide is the texels each way that are weighed at the edge of a shadow, which makes it soft.
const filterSide = 6

// lit returns how much of the light reaches a surface that faces it by some cosine, where a texel has a width,
// and for how many texels around that is sure to be the same. At the edge of a shadow, that is none.
func (m *shadowMap) lit(at, normal vec, facing, texel float64) (lit, steady float64) {
	// The point is lifted off its surface until no texel that is weighed can find that surface in front of it.
	lift := texel * (0.4 + filterSide/2*math.Sqrt(math.Abs(1-facing*facing)))
	c := projected(&m.projection, at.plus(normal.times(lift)))
	scale := 1 / c.w
	x, y := c.x*scale*float64(m.side)-(filterSide-1)/2.0, c.y*scale*float64(m.side)-(filterSide-1)/2.0
	if last := float64(m.side - filterSide); !(c.w > 0 && x >= 0 && y >= 0 && x < last && y < last) {
		return 1, cellSide
	}
	left, top, closeness := int(x), int(y), int32(between(c.z*scale, 0, 1)*(nearest<<numberBits>>mapShift))
	// open is 1 where the light gets as far as the point, and otherwise 0.
	open := func(nearest int32) float64 { return float64(int32(uint32(nearest-closeness-1) >> 31)) }
	column, row := left+filterSide/2, top+filterSide/2
	if calm := m.calm.around(column, row); m.umbra.covers(column, row, closeness) {
		return 0, float64(max(calm, umbraReach))
	} else if calm >= filterSide/2 {
		return open(m.all[row*m.side+column]), float64(calm)
	}
	texels := m.all[top*m.side+left:]
	// Most points near an edge are still wholly on one side of it. A difference is negative where the light is blocked.
	someBlocked, allBlocked := int32(0), int32(-1)
	for i := range filterSide {
		row := (*[filterSide]int32)(texels[i*m.side:])
		a, b, c, d, e, f := closeness-row[0], closeness-row[1], closeness-row[2], closeness-row[3], closeness-row[4], closeness-row[5]
		someBlocked, allBlocked = someBlocked|a|b|c|d|e|f, allBlocked&a&b&c&d&e&f
	}
	if someBlocked >= 0 || allBlocked < 0 {
		return open(texels[0]), filterSide / 2
	}
	across, down := bell(x-float64(left)), bell(y-float64(top))
	for i, weight := range &down {
		row := (*[filterSide]int32)(texels[i*m.side:])
		lit += weight * (across[0]*open(row[0]) + across[1]*open(row[1]) + across[2]*open(row[2]) + across[3]*open(row[3]) + across[4]*open(row[4]) + across[5]*open(row[5]))
	}
	if lit < 0.01 || lit > 0.99 {
		return lit, 1
	}
	return lit, 0
}

// bell returns weights for a point between the middle two texels: a cubic B-spline, averaged over three.
func bell(t float64) [filterSide]float64 {
	s := 1 - t
	a, b, c, d := s*s*s*(1.0/18), 2.0/9-t*t*(1.0/3-t*(1.0/6)), 2.0/9-s*s*(1.0/3-s*(1.0/6)), t*t*t*(1.0/18)
	return [filterSide]float64{a, a + b, a + b + c, b + c + d, c + d, d}
}
