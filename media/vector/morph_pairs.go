package vector

import (
	"cmp"
	"math"
	"slices"
)

// figure is a subpath on one side of a morph.
type figure struct {
	*contour
	path *Path
	box  Rect
	// place is its centre and extent its size, as fractions of the whole path's size.
	place     Point
	extent    float64
	clockwise bool
	// host is the smallest figure round it. A hole's host is no hole.
	host    *figure
	hole    bool
	partner *figure
	// flipped is whether it runs backwards in the morph.
	flipped bool
}

// searchLimit is how many figures are tried as another's host or partner, so that time grows only with their number.
const searchLimit = 256

// figuresOf returns a path's subpaths, the largest first.
func figuresOf(p *Path) []*figure {
	var figures []*figure
	whole := p.Bounds()
	scale := 1 / max(whole.Size().Length(), 1e-9)
	for _, c := range p.Measure().contours {
		var b Builder
		c.drawWhole(&b)
		f := &figure{contour: &c, path: b.Path()}
		f.box = f.path.Bounds()
		f.place, f.extent = f.box.Centre().Sub(whole.Centre()).Times(scale), f.box.Size().Length()*scale
		f.clockwise = signedArea(f.samples()[:]) >= 0
		figures = append(figures, f)
	}
	slices.SortStableFunc(figures, func(a, b *figure) int { return cmp.Compare(b.extent, a.extent) })
	for i, f := range figures {
		for _, larger := range figures[:min(i, searchLimit)] {
			if larger.closed && larger.box.Intersect(f.box) == f.box {
				f.host, f.hole = larger, f.closed && !larger.hole
			}
		}
	}
	return figures
}

// samples returns evenly spaced points, measured from the figure's centre.
func (f *figure) samples() *[alignSamples]Point {
	var points [alignSamples]Point
	for i := range points {
		point, _ := f.at(f.length * (float64(i) + 0.5) / alignSamples)
		points[i] = point.Sub(f.box.Centre())
	}
	return &points
}

func (f *figure) reversed() *figure {
	path := f.path.Reversed()
	return &figure{contour: &path.Measure().contours[0], path: path, box: f.box}
}

// signedArea is positive for a polygon that runs clockwise.
func signedArea(polygon []Point) float64 {
	sum := 0.0
	for i, point := range polygon {
		sum += cross(point, polygon[(i+1)%len(polygon)])
	}
	return sum / 2
}

// pairFigures gives each figure a partner of like size and place, holes with holes. One that is left over is paired with a point.
func pairFigures(from, to []*figure) [][2]*figure {
	free := slices.Clone(to)
	for _, f := range from {
		if i := f.bestPartner(free[:min(len(free), searchLimit)]); i >= 0 {
			f.partner, free[i].partner = free[i], f
			copy(free[1:], free[:i])
			free = free[1:]
		}
	}

	var pairs [][2]*figure
	for _, f := range from {
		if f.partner == nil {
			pairs = append(pairs, [2]*figure{f, f.seed(to)})
		}
	}
	for _, f := range to {
		// Partners must run the same way round, or the shape turns inside out. The rest follow, so that holes stay holes.
		start := f.partner
		switch {
		case start != nil:
			f.flipped = f.closed && start.closed && f.clockwise != start.clockwise
		case f.host != nil:
			start, f.flipped = f.seed(from), f.host.flipped
		default:
			start, f.flipped = f.seed(from), to[0].flipped
		}
		if f.flipped {
			f = f.reversed()
		}
		pairs = append(pairs, [2]*figure{start, f})
	}
	return pairs
}

// bestPartner returns the index of the candidate most like the figure, or -1 if none will do.
func (f *figure) bestPartner(candidates []*figure) int {
	best, least := -1, math.Inf(1)
	for i, other := range candidates {
		if other.hole != f.hole || f.hole && other.host != f.host.partner {
			continue
		}
		if cost := distance(f.place, other.place) + 2*math.Abs(f.extent-other.extent); cost < least {
			best, least = i, cost
		}
	}
	return best
}

// seed returns the point from which a figure with no partner grows: inside what its host becomes, or else inside the other side's
// largest figure, from which it then buds. A copy of that figure would cancel it under the even-odd rule.
func (f *figure) seed(others []*figure) *figure {
	outer := f
	for outer.partner == nil && outer.host != nil {
		outer = outer.host
	}
	at := outer.box.Centre()
	if outer.partner != nil {
		at = outer.partner.box.Centre()
	} else if len(others) > 0 {
		at = others[0].box.Centre()
	}
	return &figure{contour: &contour{origin: at, closed: f.closed}, path: Polyline([]Point{at, at}, f.closed), box: Rect{Min: at, Max: at}}
}
