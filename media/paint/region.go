package paint

import (
	"image"
	"math"
	"sync"

	"caskfilm/media/display"
	"caskfilm/media/paint/scan"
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
	detail   float64
	boundary *lazy[*scan.Boundary]
	coverage *lazy[*scan.Coverage]
	hash     uint64
}

func (c *compiler) region(outline *display.Outline, pen *vector.Stroke, m vector.Affine) region {
	r := region{outline: outline, pen: pen, m: m, size: c.size, detail: roundUpScale(m.AxisScales().MaxSide())}
	h := &c.hasher
	h.Outline(outline, pen)
	h.Numbers(r.detail)
	shape := h.Sum()
	h.Digest(shape)
	h.Affine(m)
	h.Numbers(float64(c.size.X), float64(c.size.Y))
	placed := h.Sum()
	r.boundary, r.coverage, r.hash = c.caches.boundaries.entry(shape), c.caches.coverages.entry(placed), shortHash(placed)
	return r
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
		boundary, err := r.boundary.get(func() (*scan.Boundary, error) { return r.resolve(w), nil })
		if err != nil {
			return nil, err
		}
		coverage := spareCoverages.Get().(*scan.Coverage)
		coverage.Set(boundary, r.m, r.size)
		return coverage, nil
	})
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
	return w.resolver.Resolve(&w.polygons, rule, within)
}
