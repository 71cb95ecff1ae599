package gradient

import (
	"math"
	"slices"

	"caskfilm/media/display"
	"caskfilm/media/raster"
	"caskfilm/media/vector"
)

// Fit returns the gradient that paints a box as a linear or radial one of the painter's does. It is whole unless stops had to go.
func Fit(laid *display.Gradient, box vector.Rect) (_ *Gradient, isWhole bool) {
	size := vector.Pt(max(box.Size().X, leastLength), max(box.Size().Y, leastLength))
	m, stops := laid.Transform.Then(raster.Translation(box.Min.Times(-1))), laid.Stops
	g := &Gradient{Kind: laid.Kind, Repeats: laid.Spread != ""}
	if g.Repeats || len(stops) == 1 {
		first, last := stops[0], stops[len(stops)-1]
		stops = slices.Concat([]display.Stop{{Colour: first.Colour}}, stops, []display.Stop{{Offset: 1, Colour: last.Colour}})
	}
	if laid.Spread == display.Reflect {
		for _, stop := range slices.Backward(stops) {
			stops = append(stops, display.Stop{Offset: 2 - stop.Offset, Colour: stop.Colour})
		}
	}
	stops, isWhole = forCSS(slices.Compact(slices.Clone(stops)))
	start, length := 0.0, 1.0
	if g.Kind == display.Radial {
		g.fitEllipse(m, laid.Focus, size)
	} else {
		start, length = g.fitLine(m, size)
	}
	for _, stop := range stops {
		g.Stops = append(g.Stops, Stop{At: Distance{Fraction: start + stop.Offset*length}, Colour: stop.Colour})
	}
	return g, isWhole
}

// fitLine sets the angle, and returns where the stops start and how far they go, as parts of CSS's line.
func (g *Gradient) fitLine(m vector.Affine, size vector.Point) (start, length float64) {
	toUnit := m.Inverse()
	slope := vector.Pt(toUnit.XX, toUnit.XY)
	g.Angle = math.Atan2(slope.X, -slope.Y) * 180 / math.Pi
	across := math.Abs(size.X*slope.X) + math.Abs(size.Y*slope.Y)
	return 0.5 - toUnit.Apply(size.Times(0.5)).X/across, 1 / across
}

// fitEllipse finds the axes of the ellipse that a map makes of the unit circle.
func (g *Gradient) fitEllipse(m vector.Affine, focus, size vector.Point) {
	turn := math.Atan(2*(m.XX*m.YX+m.XY*m.YY)/(m.XX*m.XX+m.XY*m.XY-m.YX*m.YX-m.YY*m.YY)) / 2
	if scales := m.AxisScales(); math.IsNaN(turn) || scales.Length()*scales.Length() < 2*m.Scale()*m.Scale()*(1+1e-9) {
		turn = 0 // a circle
	}
	g.Angle = turn * 180 / math.Pi
	level := vector.Affine{XX: m.XX, XY: m.XY, YX: m.YX, YY: m.YY}.Then(raster.ScaleRotate(vector.Point{}, vector.Pt(1, 1), -g.Angle))
	radii := vector.Pt(math.Hypot(level.XX, level.XY), math.Hypot(level.YX, level.YY))
	g.Radii = [2]Distance{{Fraction: radii.X / size.X}, {Fraction: radii.Y / size.Y}}
	g.Centre = [2]Distance{{Fraction: m.X / size.X}, {Fraction: m.Y / size.Y}}
	g.Focus = level.Apply(focus).Div(radii)
}

// forCSS adds stops where colour and opacity both change, since the painter blends those apart and CSS does not.
// It keeps to the most that a gradient may have.
func forCSS(stops []display.Stop) (fitted []display.Stop, isWhole bool) {
	if len(stops) > maxStops {
		for i := range maxStops {
			fitted = append(fitted, stops[i*(len(stops)-1)/(maxStops-1)])
		}
		return fitted, false
	}
	steps := min(8, (maxStops-1)/max(len(stops)-1, 1))
	for i, stop := range stops {
		last := stops[max(i-1, 0)]
		a, b := last.Colour, stop.Colour
		for step := 1; step < steps && a.A != b.A && withOpacity(a, b.A) != b && last.Offset < stop.Offset; step++ {
			part := float64(step) / float64(steps)
			fitted = append(fitted, display.Stop{Offset: lerp(last.Offset, stop.Offset, part), Colour: display.MixSRGB(a, b, part)})
		}
		fitted = append(fitted, stop)
	}
	return fitted, true
}
