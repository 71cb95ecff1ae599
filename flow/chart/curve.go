package chart

import (
	"math"
	"slices"

	"caskfilm/media/vector"
)

// curve goes from left to right through some knots.
type curve []knot

// knot has the slopes at which the curve comes to it and leaves it.
type knot struct {
	vector.Point
	in, out float64
}

// newCurve joins points, of which those that coincide count as one. A smooth one never passes the values on either side of it
// (Steffen's method), so it shows no peak that the data lacks.
func newCurve(points []vector.Point, smooth bool) (c curve) {
	for _, point := range points {
		if len(c) == 0 || point.X > c[len(c)-1].X+1e-6 {
			c = append(c, knot{Point: point})
		}
	}
	for i := 1; i < len(c); i++ {
		slope := (c[i].Y - c[i-1].Y) / (c[i].X - c[i-1].X)
		c[i-1].out, c[i].in = slope, slope
	}
	for i := 1; smooth && i < len(c)-1; i++ {
		k, before, after := &c[i], c[i].X-c[i-1].X, c[i+1].X-c[i].X
		slope := 0.0
		if k.in*k.out > 0 {
			mean := (k.in*after + k.out*before) / (before + after)
			slope = math.Copysign(min(2*math.Abs(k.in), 2*math.Abs(k.out), math.Abs(mean)), mean)
		}
		k.in, k.out = slope, slope
	}
	return c
}

// upTo returns the part that is left of some x.
func (c curve) upTo(x float64) curve {
	next := slices.IndexFunc(c, func(k knot) bool { return k.X > x+1e-6 })
	if next < 0 {
		return c
	} else if next == 0 {
		return nil
	}
	a, b := c[next-1], c[next]
	width := b.X - a.X
	chord, t := (b.Y-a.Y)/width, (x-a.X)/width
	square, cube := 3*chord-2*a.out-b.in, a.out+b.in-2*chord
	end := knot{Point: vector.Pt(x, a.Y+width*t*(a.out+t*(square+t*cube))), in: a.out + t*(2*square+3*t*cube)}
	return append(c[:next:next], end)
}

func (c curve) end() vector.Point { return c[len(c)-1].Point }

// trace draws from the pen, which is at the first knot.
func (c curve) trace(b *vector.Builder) {
	for i := 1; i < len(c); i++ {
		from, to := c[i-1], c[i]
		third := (to.X - from.X) / 3
		b.CubicTo(from.Add(vector.Pt(third, third*from.out)), to.Sub(vector.Pt(third, third*to.in)), to.Point)
	}
}

func (c curve) path() *vector.Path {
	var b vector.Builder
	b.MoveTo(c[0].Point)
	c.trace(&b)
	return b.Path()
}

// over returns the area between the curve and another.
func (c curve) over(floor curve) *vector.Path {
	back := make(curve, len(floor))
	for i, k := range floor {
		back[len(floor)-1-i] = knot{Point: k.Point, in: k.out, out: k.in}
	}
	var b vector.Builder
	b.MoveTo(c[0].Point)
	c.trace(&b)
	b.LineTo(back[0].Point)
	back.trace(&b)
	b.Close()
	return b.Path()
}
