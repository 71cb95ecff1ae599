package paint

import (
	"math"

	"caskfilm/media/display"
	"caskfilm/media/raster"
	"caskfilm/media/raster/kernel"
	"caskfilm/media/vector"
)

// field is how far along a gradient some pixels are: origin plus their samples times unit, which is from least to most.
type field struct {
	samples      []int16
	origin, unit float64
	least, most  float64
}

// ramp writes a rise from nothing to full, over some width about a middle. With a negative width it is a fall.
func (f field) ramp(out []int16, middle, width float64) {
	width = math.Copysign(max(math.Abs(width), 2*f.unit), width)
	// Further than this from the field, nothing of the rise is in it.
	middle = min(max(middle, f.least-math.Abs(width)), f.most+math.Abs(width))
	weight := f.unit / width * one
	shift := 0
	for shift < kernel.Bits && math.Abs(weight)*float64(int(2)<<shift) < math.MaxInt16 {
		shift++
	}
	scale, start := float64(int(1)<<shift), (0.5+(f.origin-middle)/width)*one
	weights := []int16{int16(math.Round(weight * scale))}
	kernel.Sum{Weights: weights, Bias: int32((start + 0.5) * scale), Shift: int32(shift), Max: one}.Apply(out, f.samples)
}

func (g *gradient) setGeometry(toUnit vector.Affine, focus vector.Point) {
	g.toField, g.softness = toUnit, toUnit.Scale()
	switch g.kind {
	case display.Radial:
		// A focus on the circle or beyond is brought just inside, as in SVG 1.1.
		const furthest = 0.99
		if g.lean = focus.Length(); g.lean > 0 {
			along := focus.Times(1 / g.lean)
			g.lean = min(g.lean, furthest)
			room := 1 - g.lean*g.lean
			straighten := vector.Affine{XX: along.X, XY: along.Y, X: -g.lean, YX: -along.Y, YY: along.X}
			g.toField = toUnit.Then(straighten).Then(vector.Affine{XX: 1 / room, YY: 1 / math.Sqrt(room)})
		} else {
			g.lean = 0
		}
		g.slope = g.toField.AxisScales().Length() * (1 + g.lean)
	case display.Conic:
		g.softness = 1.0 / 2048
	default:
		g.slope = math.Hypot(toUnit.XX, toUnit.XY)
		g.softness = g.slope
	}
}

// A pixel's place in a tile, in steps of placeStep.
const placeStep = one / tileWidth

var (
	placesAcross = planeOf(func(x, _ int) int16 { return int16(x * placeStep) })
	placesDown   = planeOf(func(_, y int) int16 { return int16(y * placeStep) })
)

// field works out the positions of a brush's pixels, in the worker's spare planes.
func (g *gradient) field(w *worker, b brush) field {
	m := raster.Translation(raster.PointOf(b.corner).Add(vector.Pt(0.5, 0.5))).Then(g.toField)
	out, size := b.of(&w.spare[0]), vector.Pt(tileWidth-1, float64((b.to-b.from)/tileWidth-1))
	if g.kind == display.Conic {
		return conicField(out, m)
	}
	box, f := m.Bounds(vector.Rect{Max: size}), field{samples: out}
	if g.kind == display.Radial {
		reach := vector.Pt(max(-box.Min.X, box.Max.X), max(-box.Min.Y, box.Max.Y)).Length()
		middle, within := g.position(box.Centre()), g.slope*size.Length()/2
		f.unit, f.least, f.most = reach/one, max(middle-within, 0), middle+within
	} else {
		f.origin, f.least, f.most = box.Min.X, box.Min.X, box.Max.X
		f.unit = max(f.most-f.least, g.slope) / one
	}
	if (g.spread == display.Repeat || g.spread == display.Reflect) && (f.least < 0 || f.most > 1) {
		return g.wrappedField(out, m)
	}
	if g.kind != display.Radial {
		slopeOver(out, (m.X-f.origin)/f.unit, m.XX/f.unit, m.XY/f.unit, -one)
		return f
	}
	across, down := b.of(&w.spare[1]), b.of(&w.spare[2])
	slopeOver(across, m.X/f.unit, m.XX/f.unit, m.XY/f.unit, -one)
	slopeOver(down, m.Y/f.unit, m.YX/f.unit, m.YY/f.unit, -one)
	kernel.Hypot(out, across, down)
	if g.lean > 0 {
		kernel.Filter([]int16{one / 2, sample(g.lean / 2)}).Apply(out, out, across)
		f.unit *= 2
	}
	return f
}

// slopeOver writes rows that start at a value, and change by so much with each pixel across and down. All stay from least to one.
func slopeOver(out []int16, start, across, down float64, least int16) {
	const shift = 12
	weight := func(slope float64) int16 {
		return int16(math.Round(min(max(slope*(1<<shift)/placeStep, math.MinInt16), math.MaxInt16)))
	}
	bias := int32((start + 0.5) * (1 << shift))
	sum := kernel.Sum{Weights: []int16{weight(across), weight(down)}, Bias: bias, Shift: shift, Min: least, Max: one}
	sum.Apply(out, placesAcross[:], placesDown[:])
}

func (g *gradient) position(p vector.Point) float64 {
	if g.kind == display.Radial {
		return p.Length() + g.lean*p.X
	}
	return p.X
}

func (g *gradient) wrapped(position float64) float64 {
	if g.spread == display.Reflect {
		return math.Abs(position - 2*math.Floor(position/2+0.5))
	}
	return position - math.Floor(position)
}

// wrappedField works out positions that repeat, a pixel at a time.
func (g *gradient) wrappedField(out []int16, m vector.Affine) field {
	for y := range len(out) / tileWidth {
		p, row := m.Apply(vector.Pt(0, float64(y))), out[y*tileWidth:][:tileWidth]
		for x := range row {
			row[x] = int16(g.wrapped(g.position(p))*one + 0.5)
			p = p.Add(vector.Pt(m.XX, m.YX))
		}
	}
	return field{samples: out, unit: 1.0 / one, most: 1}
}
