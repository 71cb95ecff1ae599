package glyphs

import (
	"cmp"
	"image"
	"image/color"
	"image/draw"
	"math"
	"slices"
	"sort"

	"github.com/go-text/typesetting/font/opentype/tables"

	"caskfilm/media/polygon"
	"caskfilm/media/raster"
)

// gradientFunc says how far along a gradient a point is. It is NaN where the gradient does not reach.
type gradientFunc func(Point) float64

// linearGradient runs from the first point to the second, in bands that lie along the line from the first to the third.
func linearGradient(g tables.PaintLinearGradient) gradientFunc {
	from := point(g.X0, g.Y0)
	band := point(g.X2, g.Y2).Sub(from)
	across := func(p Point) float64 { return (p.X-from.X)*band.Y - (p.Y-from.Y)*band.X }
	return func(p Point) float64 { return across(p) / across(point(g.X1, g.Y1)) }
}

// radialGradient finds the furthest circle that passes through a point, among those that grow from the first circle to the second.
func radialGradient(g tables.PaintRadialGradient) gradientFunc {
	dot := func(a, b Point) float64 { return a.X*b.X + a.Y*b.Y }
	centre, radius := point(g.X0, g.Y0), float64(g.Radius0)
	moves, grows := point(g.X1, g.Y1).Sub(centre), float64(g.Radius1)-radius
	return func(p Point) float64 {
		p = p.Sub(centre)
		a, b, c := dot(moves, moves)-grows*grows, dot(p, moves)+radius*grows, dot(p, p)-radius*radius
		far, near := c/(2*b), math.NaN()
		if a != 0 {
			root := math.Copysign(math.Sqrt(b*b-a*c), a)
			far, near = (b+root)/a, (b-root)/a
		}
		for _, t := range []float64{far, near} {
			if radius+t*grows >= 0 {
				return t
			}
		}
		return math.NaN()
	}
}

func (p *colrPainter) shade(canvas *image.RGBA, line tables.ColorLine, toCanvas raster.Affine, along gradientFunc) {
	if len(line.ColorStops) == 0 || canvas.Rect.Empty() {
		return
	}
	p.segments += len(line.ColorStops) // which take about as long
	stops := slices.SortedStableFunc(slices.Values(line.ColorStops), func(a, b tables.ColorStop) int {
		return cmp.Compare(a.StopOffset, b.StopOffset)
	})
	offset := func(i int) float64 { return fraction(stops[i].StopOffset) }
	colours := make([]color.RGBA, len(stops))
	for i, stop := range stops {
		colours[i] = color.RGBAModel.Convert(p.colour(stop.PaletteIndex, stop.Alpha)).(color.RGBA)
	}
	first, length := offset(0), offset(len(stops)-1)-offset(0)
	shaded, fromCanvas := p.newCanvas(canvas.Rect), toCanvas.Inverse()
	for y := canvas.Rect.Min.Y; y < canvas.Rect.Max.Y; y++ {
		for x := canvas.Rect.Min.X; x < canvas.Rect.Max.X; x++ {
			t := along(fromCanvas.Apply(Point{X: float64(x) + 0.5, Y: float64(y) + 0.5}))
			switch line.Extend {
			case tables.ExtendRepeat:
				t -= length * math.Floor((t-first)/length)
			case tables.ExtendReflect:
				t = first + math.Abs(math.Remainder(t-first, 2*length))
			}
			next := sort.Search(len(stops), func(i int) bool { return offset(i) > t })
			switch {
			case math.IsNaN(t):
			case next == len(stops):
				shaded.SetRGBA(x, y, colours[len(stops)-1])
			case next == 0:
				shaded.SetRGBA(x, y, colours[0])
			default:
				shaded.SetRGBA(x, y, polygon.Mix(colours[next-1], colours[next], (t-offset(next-1))/(offset(next)-offset(next-1))))
			}
		}
	}
	draw.Draw(canvas, canvas.Rect, shaded, canvas.Rect.Min, draw.Over)
}
