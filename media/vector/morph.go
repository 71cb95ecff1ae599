package vector

import "slices"

// Morph returns the path some fraction of the way from one to another; outside 0 to 1 it overshoots.
// Paths with the same verbs blend point for point. Others are matched first, and from keeps its latest match for the next frame.
func Morph(from, to *Path, t float64) *Path {
	if t == 0 {
		return from
	}
	if t == 1 || from.Empty() && to.Empty() {
		return to
	}
	if from.Empty() || to.Empty() || !slices.Equal(from.verbs, to.verbs) {
		m := from.morphTo(to)
		from, to = m.from, m.to
	}
	points := make([]Point, len(from.points))
	for i := range points {
		points[i] = lerp(from.points[i], to.points[i], t)
	}
	return &Path{verbs: from.verbs, points: points}
}

// morph is two paths drawn again with the same verbs.
type morph struct {
	target   Digest
	from, to *Path
}

func (p *Path) morphTo(target *Path) *morph {
	if p == nil {
		p = &Path{}
	}
	if m := p.lastMorph.Load(); m != nil && m.target == target.Digest() {
		return m
	}
	var from, to Builder
	for _, pair := range pairFigures(figuresOf(p), figuresOf(target)) {
		drawAlike(&from, &to, pair)
	}
	m := &morph{target: target.Digest(), from: from.Path(), to: to.Path()}
	p.lastMorph.Store(m)
	return m
}

// lap is a contour as it is run from some fraction of the way round.
type lap struct {
	*contour
	shift float64
}

// drawAlike draws two contours with a curve each between the joints of either, so that both keep their exact shape.
func drawAlike(from, to *Builder, pair [2]*figure) {
	a, b := align(pair[0], pair[1])
	cuts := slices.Concat([]float64{0, 1}, a.joints(), b.joints())
	slices.Sort(cuts)
	cuts = slices.CompactFunc(cuts, func(x, y float64) bool { return max(x-y, y-x) < 1e-9 })
	closed := a.closed && b.closed
	a.drawCut(from, cuts, closed)
	b.drawCut(to, cuts, closed)
}

// joints returns the fractions of the lap at which its pieces start.
func (l lap) joints() []float64 {
	joints := make([]float64, len(l.pieces))
	for i := range l.pieces {
		joints[i] = wrap(l.pieces[i].start/l.length-l.shift, 1)
	}
	return joints
}

func (l lap) drawCut(b *Builder, cuts []float64, closed bool) {
	for i := 1; i < len(cuts); i++ {
		c := l.between(cuts[i-1], cuts[i])
		if i == 1 {
			b.MoveTo(c[0])
		}
		if i == len(cuts)-1 && l.closed {
			c[3] = b.start
		}
		b.CubicTo(c[1], c[2], c[3])
	}
	if closed {
		b.Close()
	}
}

// between returns the curve between two fractions of the lap that have no joint between them.
func (l lap) between(from, to float64) cubic {
	if len(l.pieces) == 0 {
		return cubic{l.origin, l.origin, l.origin, l.origin}
	}
	middle, half := wrap((from+to)/2+l.shift, 1)*l.length, (to-from)/2*l.length
	return l.pieces[l.pieceAt(middle)].between(middle-half, middle+half)
}

// alignSamples is how many starting points are tried. It has many factors, so that regular shapes meet squarely.
const alignSamples = 120

// align chooses where closed contours start, and which way an open one runs, so that points travel least.
func align(from, to *figure) (a, b lap) {
	a, b = lap{contour: from.contour}, lap{contour: to.contour}
	fixed := from.samples()
	shift, fit := bestShift(fixed, to.samples(), a.closed || b.closed)
	if !a.closed || !b.closed {
		backwards := to.reversed()
		if otherShift, otherFit := bestShift(fixed, backwards.samples(), a.closed || b.closed); otherFit > fit {
			b.contour, shift = backwards.contour, otherShift
		}
	}
	if b.closed {
		b.shift = shift
	} else {
		a.shift = wrap(-shift, 1)
	}
	return a, b
}

// bestShift returns the fraction of a turn that brings one ring of points most into line with another, and how well they then agree.
func bestShift(fixed, turning *[alignSamples]Point, mayTurn bool) (shift, fit float64) {
	for by := range alignSamples {
		sum := 0.0
		for i, point := range fixed {
			sum += dot(point, turning[(i+by)%alignSamples])
		}
		if by == 0 || sum > fit {
			shift, fit = float64(by)/alignSamples, sum
		}
		if !mayTurn {
			break
		}
	}
	return shift, fit
}
