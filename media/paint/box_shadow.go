package paint

import (
	"math"
	"slices"

	"caskfilm/media/display"
	"caskfilm/media/paint/scan"
	"caskfilm/media/raster"
	"caskfilm/media/raster/kernel"
	"caskfilm/media/vector"
)

// boxShadow is the shader of an upright box's shadow. The blur of a rectangle is a curve across times a curve down,
// so the box is taken as a stack of rectangles, which are thin where its corners are round.
type boxShadow struct {
	// slabs go from the top down, in pixels.
	slabs  []vector.Rect
	sigma  vector.Point
	colour solid
}

// boxShadow adds a box's shadow, outside that box.
func (c *compiler) boxShadow(shadow display.Shadow, m vector.Affine, view vector.Rect) {
	if !display.Overlaps(shadow.Bounds(vector.Rect{}), m, view) {
		return
	}
	start, offset := len(c.steps), raster.Translation(shadow.Offset).Then(m)
	caster := &display.Shape{Outline: display.Outline{Box: shadow.Caster()}, Paint: display.Paint{Colour: shadow.Colour}}
	const sharp = 0.25
	if sigmas := m.AxisScales().Times(shadow.Blur); !(sigmas.MaxSide() > sharp) {
		c.shape(caster, offset, view)
	} else if shader := newBoxShadow(caster.Box, shadow.Blur, offset, shadow.Colour); shader != nil {
		c.hasher.Box(&caster.Box)
		c.hasher.Affine(offset)
		c.hasher.Numbers(shadow.Blur)
		c.hasher.Colour(shadow.Colour)
		bounds := scan.PixelsOf(m.Bounds(shadow.Bounds(vector.Rect{})).Outset(1), c.size)
		c.add(&op{bounds: bounds, opacity: one, shader: shader, smooth: sigmas.MaxSide() >= ditheredSigma, look: shortHash(c.hasher.Sum())})
	} else {
		caster.Paint.Colour.A = 1
		c.blur(&display.Item{Opacity: 1, Shape: caster}, shadow.Blur, offset, view, &shadow.Colour)
	}
	if len(c.steps) == start {
		return
	}
	drawn := c.steps[start].op
	if !drawn.region.whole() {
		drawn = &op{kind: fade, opacity: one}
		c.wrap(start, drawn)
	}
	drawn.region, drawn.inverted = c.region(&display.Outline{Box: *shadow.Box}, nil, m), true
}

// newBoxShadow returns nil if the box is turned, or would take too many slabs.
func newBoxShadow(box display.Box, sigma float64, m vector.Affine, colour display.Colour) *boxShadow {
	const fewest, most = 4, 256
	height, radii := box.Size().Y, fittedRadii(box)
	round := min(max(radii[0], radii[1], radii[2], radii[3]), height/2)
	count := max(math.Ceil(3*round/sigma), fewest)
	if m.XY != 0 || m.YX != 0 || !(count <= most) {
		return nil
	}
	// A pixel is an average, which is a little more blur.
	spread := func(scale float64) float64 { return math.Sqrt(sigma*scale*sigma*scale + 1.0/12) }
	s := &boxShadow{sigma: vector.Pt(spread(m.XX), spread(m.YY)), colour: samplesOf(colour)}
	add := func(from, to float64) {
		y := (from + to) / 2
		left, right := inset(radii[0], y)+inset(radii[3], height-y), inset(radii[1], y)+inset(radii[2], height-y)
		slab := vector.Rect{Min: box.Min.Add(vector.Pt(left, from)), Max: vector.Pt(box.Max.X-right, box.Min.Y+to)}
		if !slab.Empty() {
			s.slabs = append(s.slabs, m.Bounds(slab))
		}
	}
	for i := range int(count) {
		add(round*float64(i)/count, round*float64(i+1)/count)
	}
	add(round, height-round)
	for i := int(count); i > 0; i-- {
		add(height-round*float64(i)/count, height-round*float64(i-1)/count)
	}
	if m.YY < 0 {
		slices.Reverse(s.slabs)
	}
	return s
}

func fittedRadii(box display.Box) (radii [4]float64) {
	var elliptic [4]vector.Point
	for i, radius := range box.Radii {
		elliptic[i] = vector.Pt(radius, radius)
	}
	for i, fitted := range vector.FitRadii(box.Size(), elliptic) {
		radii[i] = fitted.X
	}
	return radii
}

// inset returns how far a corner is cut in at some distance from its end of the box.
func inset(radius, distance float64) float64 {
	if distance >= radius {
		return 0
	}
	return radius - math.Sqrt(distance*(2*radius-distance))
}

func (s *boxShadow) shade(w *worker, t *tile, b brush) error {
	shade, corner := b.of(&w.source[alpha]), raster.PointOf(b.corner).Add(vector.Pt(0.5, 0.5))
	memory, reach := &w.shadowing, s.sigma.Times(display.BlurReach)
	memory.gather(s.slabs, vector.Rect{Min: corner.Sub(reach), Max: corner.Add(reach).Add(vector.Pt(tileWidth, tileHeight))})
	memory.blurAcross(corner.X, s.sigma.X)
	slabs, curves := memory.slabs, memory.curves
	down := kernel.Filter(nil)
	for row := range len(shade) / tileWidth {
		y := corner.Y + float64(row)
		for len(slabs) > 0 && slabs[0].Max.Y < y-reach.Y {
			slabs, curves = slabs[1:], curves[1:]
		}
		if down.Weights = memory.weigh(slabs, y, s.sigma.Y); len(down.Weights) == 0 {
			clear(shade[row*tileWidth:][:tileWidth])
		} else {
			down.Apply(shade[row*tileWidth:][:tileWidth], curves...)
		}
	}
	if b.smooth {
		steeply.Apply(b.of(&w.source[grain]), shade)
	}
	w.cast(t, b, s.colour)
	return nil
}

// shadowMemory is the slabs that count in one tile, and the curve across each.
type shadowMemory struct {
	slabs            []vector.Rect
	curves           [][]int16
	samples, weights []int16
}

// gather cuts slabs down to an area, and joins those that are then alike.
func (m *shadowMemory) gather(slabs []vector.Rect, area vector.Rect) {
	m.slabs = m.slabs[:0]
	for _, slab := range slabs {
		if slab.Max.Y <= area.Min.Y || slab.Min.Y >= area.Max.Y || slab.Max.X <= area.Min.X || slab.Min.X >= area.Max.X {
			continue
		}
		slab = slab.Intersect(area)
		if last := len(m.slabs) - 1; last >= 0 && m.slabs[last].Min.X == slab.Min.X && m.slabs[last].Max.X == slab.Max.X {
			m.slabs[last].Max.Y = slab.Max.Y
		} else {
			m.slabs = append(m.slabs, slab)
		}
	}
}

func (m *shadowMemory) blurAcross(left, sigma float64) {
	m.samples, m.curves = slices.Grow(m.samples[:0], len(m.slabs)*tileWidth), m.curves[:0]
	for i, slab := range m.slabs {
		curve := m.samples[i*tileWidth : (i+1)*tileWidth]
		clear(curve)
		addEdge(curve, left-slab.Min.X, sigma, 1)
		addEdge(curve, left-slab.Max.X, sigma, -1)
		m.curves = append(m.curves, curve)
	}
}

// addEdge adds the coverage of a blurred edge to a row that starts some way inside it, or with a sign of -1 takes that away.
// The row is in three parts: not yet reached, on the slope, and wholly covered.
func addEdge(curve []int16, inside, sigma float64, sign int16) {
	const fraction = 32 // bits
	perPixel := edgeSteps / (2 * display.BlurReach * sigma)
	start := edgeSteps/2 + inside*perPixel
	pixelAt := func(step float64) int { return int(min(max(math.Ceil((step-start)/perPixel), 0), tileWidth)) }
	from, to := pixelAt(0), pixelAt(edgeSteps)
	at, step := int64((start+float64(from)*perPixel)*(1<<fraction)), int64(perPixel*(1<<fraction))
	slope, covered := curve[from:to], curve[to:]
	for x := range slope {
		slope[x] += sign * edgeTable[min(uint(max(at, 0)>>fraction), edgeSteps-1)]
		at += step
	}
	for x := range covered {
		covered[x] += sign * one
	}
}

// weigh returns how much each slab within reach adds to a row. Neighbours share an edge, which is looked up once.
func (m *shadowMemory) weigh(slabs []vector.Rect, y, sigma float64) []int16 {
	m.weights = m.weights[:0]
	reach, perPixel := y+display.BlurReach*sigma, 1/sigma
	edge, covered := math.NaN(), int16(0)
	for i := 0; i < len(slabs) && slabs[i].Min.Y < reach; i++ {
		top := covered
		if slabs[i].Min.Y != edge {
			top = blurredEdge((y - slabs[i].Min.Y) * perPixel)
		}
		edge = slabs[i].Max.Y
		covered = blurredEdge((y - edge) * perPixel)
		m.weights = append(m.weights, top-covered)
	}
	return m.weights
}

// edgeSteps is enough that each is a small part of a level.
const edgeSteps = 4096

var edgeTable = func() (table [edgeSteps]int16) {
	for i := range table {
		sigmas := (2*(float64(i)+0.5)/edgeSteps - 1) * display.BlurReach
		table[i] = sample(0.5 + math.Erf(sigmas/math.Sqrt2)/math.Erf(display.BlurReach/math.Sqrt2)/2)
	}
	return table
}()

// blurredEdge is the coverage at some standard deviations inside an edge.
func blurredEdge(sigmas float64) int16 {
	at := (sigmas + display.BlurReach) * (edgeSteps / (2.0 * display.BlurReach))
	switch {
	case at >= edgeSteps:
		return one
	case at > 0:
		return edgeTable[int(at)]
	}
	return 0
}
