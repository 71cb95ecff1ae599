// Package gradient reads, writes and blends CSS's gradients, and lays them over a box for the painter.
package gradient

import (
	"math"
	"slices"

	"caskfilm/media/display"
	"caskfilm/media/raster"
	"caskfilm/media/vector"
)

// Gradient is one of CSS's, which takes its size from the box that it fills.
type Gradient struct {
	Kind    display.GradientKind
	Repeats bool
	// Angle is a linear gradient's direction or a conic one's start, in degrees clockwise from the top. It turns a radial one.
	Angle float64
	// ToCorner means that the angle is that in a square, and is stretched with the box.
	ToCorner bool
	Centre   [2]Distance
	// A radial gradient has Radii, or else reaches as far as its Extent says.
	Circle bool
	Extent string
	Radii  [2]Distance
	// Focus is where a radial gradient starts, from its centre and in parts of its radii. CSS has neither this nor its angle.
	Focus vector.Point
	Stops []Stop
}

// Over returns the gradient as it looks on top of a colour.
func (g *Gradient) Over(under display.Colour) *Gradient {
	laid := *g
	laid.Stops = slices.Clone(g.Stops)
	for i := range laid.Stops {
		c := &laid.Stops[i].Colour
		if through := under.A * (1 - c.A); through > 1e-6 {
			alpha := 1 - (1-c.A)*(1-under.A) // so written, it is exactly 1 over what is opaque
			mix := func(top, bottom float32) float32 { return (top*c.A + bottom*through) / alpha }
			*c = display.Colour{R: mix(c.R, under.R), G: mix(c.G, under.G), B: mix(c.B, under.B), A: alpha}
		}
	}
	return &laid
}

// Distance is some pixels and a part of a length.
type Distance struct{ Pixels, Fraction float64 }

func (d Distance) of(length float64) float64 { return d.Pixels + d.Fraction*length }

func (d Distance) mix(to Distance, progress float64) Distance {
	return Distance{Pixels: lerp(d.Pixels, to.Pixels, progress), Fraction: lerp(d.Fraction, to.Fraction, progress)}
}

// Stop is a colour at a distance along a gradient.
type Stop struct {
	At     Distance
	Colour display.Colour
}

// Mixer returns the colour at a part of the way from one to another.
type Mixer func(from, to display.Colour, progress float64) display.Colour

// Mix blends stop by stop. The gradient with fewer repeats its last.
func (g *Gradient) Mix(to *Gradient, progress float64, mixColours Mixer) *Gradient {
	between := *g
	if progress >= 0.5 {
		between = *to
	}
	if g.Kind == to.Kind {
		between.Angle = lerp(g.Angle, to.Angle, progress)
		between.Focus = g.Focus.Add(to.Focus.Sub(g.Focus).Times(progress))
		for i := range between.Centre {
			between.Centre[i] = g.Centre[i].mix(to.Centre[i], progress)
			if g.Extent == to.Extent {
				between.Radii[i] = g.Radii[i].mix(to.Radii[i], progress)
			}
		}
	}
	between.Stops = make([]Stop, max(len(g.Stops), len(to.Stops)))
	for i := range between.Stops {
		a, b := g.Stops[min(i, len(g.Stops)-1)], to.Stops[min(i, len(to.Stops)-1)]
		between.Stops[i] = Stop{At: a.At.mix(b.At, progress), Colour: mixColours(a.Colour, b.Colour, progress)}
	}
	return &between
}

// leastLength keeps the gradient of an empty box from dividing by zero.
const leastLength = 1e-3

// In lays it over a box.
func (g *Gradient) In(box vector.Rect) *display.Gradient {
	size := vector.Point{X: max(box.Size().X, leastLength), Y: max(box.Size().Y, leastLength)}
	centre := vector.Point{X: g.Centre[0].of(size.X), Y: g.Centre[1].of(size.Y)}
	sin, cos := math.Sincos(g.Angle * math.Pi / 180)
	along := vector.Point{X: sin, Y: -cos}
	var transform vector.Affine
	length := 1.0
	switch g.Kind {
	case display.Linear:
		if g.ToCorner {
			along = along.Div(size)
			along = along.Times(1 / along.Length())
		}
		length = math.Abs(size.X*along.X) + math.Abs(size.Y*along.Y)
		transform = frameAt(size.Sub(along.Times(length)).Times(0.5), along.Times(length))
	case display.Radial:
		radii := g.radii(centre, size)
		length = radii.X
		transform = vector.Affine{XX: radii.X, YY: radii.Y}.Then(frameAt(centre, vector.Point{X: cos, Y: sin}))
	case display.Conic:
		transform = frameAt(centre, along)
	}
	laid := &display.Gradient{Kind: g.Kind, Transform: transform.Then(raster.Translation(box.Min)), Stops: g.stops(length)}
	laid.Focus = g.Focus
	fitStops(laid, g.Repeats)
	return laid
}

// frameAt returns the map that puts the origin at a point, and turns and scales the x axis into a vector.
func frameAt(origin, axis vector.Point) vector.Affine {
	return vector.Affine{XX: axis.X, XY: -axis.Y, X: origin.X, YX: axis.Y, YY: axis.X, Y: origin.Y}
}

func (g *Gradient) radii(centre, size vector.Point) vector.Point {
	radii := vector.Point{X: g.Radii[0].of(size.X), Y: g.Radii[1].of(size.Y)}
	if g.Extent != "" {
		pick := math.Max
		if g.Extent == closestSide || g.Extent == closestCorner {
			pick = math.Min
		}
		radii.X = pick(math.Abs(centre.X), math.Abs(size.X-centre.X))
		radii.Y = pick(math.Abs(centre.Y), math.Abs(size.Y-centre.Y))
		switch toCorner := g.Extent == closestCorner || g.Extent == farthestCorner; {
		case g.Circle && toCorner:
			radii.X = radii.Length()
		case g.Circle:
			radii.X = pick(radii.X, radii.Y)
		case toCorner:
			radii = radii.Times(math.Sqrt2)
		}
	}
	if g.Circle {
		radii.Y = radii.X
	}
	return vector.Point{X: max(radii.X, leastLength), Y: max(radii.Y, leastLength)}
}

func lerp(from, to, progress float64) float64 { return from + (to-from)*progress }
