package paint

import (
	"image"
	"math"
	"sync"

	"caskfilm/media/display"
	"caskfilm/media/paint/scan"
	"caskfilm/media/raster"
	"caskfilm/media/vector"
)

// tolerance is how many pixels a curve's chords may stray from it.
const tolerance = 0.04

// region is the pixels that an outline, or a stroke along it, covers.
type region struct {
	outline *display.Outline
	pen     *vector.Stroke
	m       vector.Affine
	size    image.Point
	// detail is the scale at which the boundary is good enough.
	detail float64
	// window, unless it is empty, is the only part for which it is good.
	window   vector.Rect
	boundary *lazy[*scan.Boundary]
	// coverage is nil for a small region, which is quicker to lay on each tile by itself.
	coverage *lazy[*scan.Coverage]
	hash     uint64
}

func (c *compiler) region(outline *display.Outline, pen *vector.Stroke, m vector.Affine) region {
	r, placed := c.bareRegion(outline, pen, m, c.windowOn(&display.Shape{Outline: *outline, Stroke: pen}, m))
	r.coverage = c.caches.coverages.entry(placed)
	return r
}

// windowOn returns a part of a shape that holds the canvas, and will for a while as it moves, if most of the shape is far outside.
func (c *compiler) windowOn(shape *display.Shape, m vector.Affine) vector.Rect {
	seen := m.Inverse().Bounds(vector.Rect{Max: raster.PointOf(c.size)}.Outset(1))
	unit := roundUpScale(seen.Size().MaxSide())
	if shape.Bounds().Size().MaxSide() > 8*unit {
		return roundOut(seen, unit)
	}
	return vector.Rect{}
}

// bareRegion returns one with no coverage, and the name that its coverage would have.
func (c *compiler) bareRegion(outline *display.Outline, pen *vector.Stroke, m vector.Affine, window vector.Rect) (region, display.Digest) {
	r := region{outline: outline, pen: pen, m: m, size: c.size, window: window, detail: roundUpScale(m.AxisScales().MaxSide())}
	h := &c.hasher
	h.Outline(outline, pen)
	h.Numbers(r.detail)
	h.Rect(window)
	shape := h.Sum()
	h.Digest(shape)
	h.Affine(m)
	h.Numbers(float64(c.size.X), float64(c.size.Y))
	placed := h.Sum()
	r.boundary, r.hash = c.caches.boundaries.entry(shape), shortHash(placed)
	return r, placed
}

// roundUpScale returns the next power of the square root of two, so that what is made for a scale lasts through some of a zoom.
func roundUpScale(scale float64) float64 {
	fraction, exponent := math.Frexp(scale)
	switch {
	case fraction == 0.5:
		return scale
	case fraction <= math.Sqrt2/2:
		return math.Ldexp(math.Sqrt2/2, exponent)
	}
	return math.Ldexp(1, exponent)
}

// whole reports whether the region is the zero value, which covers everything.
func (r *region) whole() bool { return r.outline == nil }

var spareCoverages = sync.Pool{New: func() any { return new(scan.Coverage) }}

func (r *region) covered(w *worker) (*scan.Coverage, error) {
	return r.coverage.get(func() (*scan.Coverage, error) {
		boundary, err := r.resolved(w)
		if err != nil {
			return nil, err
		}
		coverage := spareCoverages.Get().(*scan.Coverage)
		coverage.Set(boundary, r.m, r.size)
		return coverage, nil
	})
}

// coveredInTile lays a small region on the worker's tile alone.
func (r *region) coveredInTile(w *worker) (*scan.Coverage, error) {
	boundary, err := r.resolved(w)
	if err != nil {
		return nil, err
	}
	m := r.m
	m.X, m.Y = m.X-float64(w.pixels.Min.X), m.Y-float64(w.pixels.Min.Y)
	w.coverage.Set(boundary, m, w.pixels.Size())
	return &w.coverage, nil
}

func (r *region) resolved(w *worker) (*scan.Boundary, error) {
	return r.boundary.get(func() (*scan.Boundary, error) { return r.resolve(w), nil })
}

func (r *region) resolve(w *worker) *scan.Boundary {
	path, rule, within := r.outline.Path, r.outline.Rule, tolerance/r.detail
	if path == nil {
		path = vector.Rectangle(r.outline.Box.Rect, r.outline.Box.Radii)
	}
	w.polygons.Reset()
	if r.pen == nil {
		path.Flatten(&w.polygons, vector.Identity, within)
	} else {
		w.stroker.Outline(&w.polygons, path, *r.pen, vector.Identity, within)
		rule = vector.NonZero
	}
	if !r.window.Empty() {
		scan.Crop(&w.polygons, r.window)
	}
	return w.resolver.Resolve(&w.polygons, rule, within)
}
