package paint

import (
	"math"
	"slices"

	"caskfilm/media/display"
	"caskfilm/media/raster/kernel"
	"caskfilm/media/vector"
)

// gradient is the shader of a [display.Gradient]. It starts from one stop's colour, and tints that by each stop that follows.
type gradient struct {
	kind   display.GradientKind
	spread display.Spread
	// toField maps pixels to where a linear gradient's position is x, and a radial one's the distance from the origin plus lean times x.
	toField vector.Affine
	lean    float64
	// slope is the most that the position changes by in a pixel, and softness how wide a sudden change is drawn.
	slope, softness float64
	stops           []stop
	opaque          bool
	// The colours change gradually between these positions.
	gentleFrom, gentleTo float64
}

type stop struct {
	offset float64
	colour [4]int16
}

func newGradient(g *display.Gradient, toPixels vector.Affine) *gradient {
	out := &gradient{kind: g.Kind, spread: g.Spread, opaque: true, gentleFrom: math.Inf(1), gentleTo: math.Inf(-1)}
	out.setGeometry(toPixels.Inverse(), g.Focus)
	out.stops = make([]stop, len(g.Stops))
	offset := 0.0
	for i, s := range g.Stops {
		if s.Offset > offset {
			offset = min(s.Offset, 1)
		}
		out.stops[i] = stop{offset: offset, colour: samplesOf(s.Colour)}
		out.opaque = out.opaque && s.Colour.A >= 1
		if before := out.stops[max(i-1, 0)]; before.colour != out.stops[i].colour && offset > before.offset {
			out.gentleFrom, out.gentleTo = min(out.gentleFrom, before.offset), offset
		}
	}
	return out
}

func (g *gradient) shade(w *worker, t *tile, b brush) error {
	if g.shadePlane(w, t, b) {
		return nil
	}
	f := g.field(w, b)
	// The stops from first to last are all that count here.
	first, last := 0, len(g.stops)-1
	for first < last && g.stops[first+1].offset+g.softness < f.least {
		first++
	}
	for first < last && g.stops[last-1].offset-g.softness > f.most {
		last--
	}
	stops := g.stops[first : last+1]
	faintest, strongest := int16(one), int16(0)
	for _, s := range stops {
		faintest, strongest = min(faintest, s.colour[alpha]), max(strongest, s.colour[alpha])
	}
	if strongest == 0 {
		return nil
	}
	opaque := faintest == one
	source, part := &w.source, b.of(&w.spare[1])
	if b.replaces(opaque) {
		source = t
	}
	// A glow is one colour that fades, and needs only its alpha.
	glow := !opaque && !slices.ContainsFunc(stops, func(s stop) bool { return [3]int16(s.colour[:]) != [3]int16(stops[0].colour[:]) })
	for c, value := range stops[0].colour {
		if !glow || c == alpha {
			kernel.Fill(b.of(&source[c]), value)
		}
	}
	for i, to := range stops[1:] {
		from := stops[i]
		if from.colour == to.colour {
			continue
		}
		f.ramp(part, (from.offset+to.offset)/2, max(to.offset-from.offset, g.softness))
		for c, value := range to.colour {
			if value != from.colour[c] {
				kernel.Tint(b.of(&source[c]), part, value, one)
			}
		}
	}
	g.markGrain(b.of(&source[grain]), part, f)
	if glow {
		colour := stops[0].colour
		colour[alpha] = one
		w.cast(t, b, colour)
		return nil
	}
	if !opaque {
		for c := range alpha {
			multiply(b.of(&source[c]), b.of(&source[c]), b.of(&source[alpha]))
		}
	}
	if source != t {
		w.lay(t, b, opaque)
	}
	return nil
}

func (g *gradient) markGrain(out, spare []int16, f field) {
	switch {
	case f.most < g.gentleFrom || f.least > g.gentleTo:
		clear(out)
	case f.least >= g.gentleFrom && f.most <= g.gentleTo:
		kernel.Fill(out, one)
	default:
		f.ramp(out, g.gentleFrom-g.softness, g.softness)
		f.ramp(spare, g.gentleTo+g.softness, -g.softness)
		kernel.Min(out, out, spare)
	}
}
