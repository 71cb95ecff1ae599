package paint

import (
	"math"

	"caskfilm/media/display"
	"caskfilm/media/raster"
	"caskfilm/media/raster/kernel"
	"caskfilm/media/vector"
)

// shadePlane draws a part of an opaque gradient over which each channel is a plain slope, as most of a background's are.
// That takes one pass for each, and no field. It reports whether the part is such.
func (g *gradient) shadePlane(w *worker, t *tile, b brush) bool {
	const tolerance = one / 255.0 / 8
	if !g.opaque || g.kind == display.Conic {
		return false
	}
	m := raster.Translation(raster.PointOf(b.corner).Add(vector.Pt(0.5, 0.5))).Then(g.toField)
	half := vector.Pt(tileWidth-1, float64((b.to-b.from)/tileWidth-1)).Times(0.5)
	middle, reach := m.Apply(half), g.slope*half.Length()
	position, direction, bend := g.position(middle), vector.Pt(1, 0), 0.0
	if g.kind == display.Radial {
		distance := middle.Length()
		if distance <= reach {
			return false
		}
		// A cone leaves its tangent plane by no more than bend.
		far := m.Bounds(vector.Rect{Max: half}).Size().Length()
		direction, bend = middle.Times(1/distance).Add(vector.Pt(g.lean, 0)), far*far/(2*(distance-reach))
	}
	from, to, found := g.stopsAround(position-reach-g.softness, position+reach+g.softness)
	if !found {
		return false
	}
	var rises [alpha]float64
	for c := range rises {
		if rises[c] = float64(to.colour[c]-from.colour[c]) / (to.offset - from.offset); math.Abs(rises[c])*bend > tolerance {
			return false
		}
	}
	source := &w.source
	if b.replaces(true) {
		source = t
	}
	slope := vector.Pt(direction.X*m.XX+direction.Y*m.YX, direction.X*m.XY+direction.Y*m.YY)
	start := position - slope.X*half.X - slope.Y*half.Y - from.offset
	for c, rise := range rises {
		slopeOver(b.of(&source[c]), float64(from.colour[c])+rise*start, rise*slope.X, rise*slope.Y, 0)
	}
	kernel.Fill(b.of(&source[alpha]), one)
	kernel.Fill(b.of(&source[grain]), one)
	if source != t {
		w.lay(t, b, true)
	}
	return true
}

// stopsAround returns the neighbours of unlike colours that have all of some positions between them, if there are any.
func (g *gradient) stopsAround(least, most float64) (from, to stop, found bool) {
	for i, to := range g.stops[1:] {
		if from := g.stops[i]; from.offset <= least && most <= to.offset {
			return from, to, from.colour != to.colour
		}
	}
	return from, to, false
}
