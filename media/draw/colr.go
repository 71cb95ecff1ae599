package draw

import (
	"bytes"
	"cmp"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"math"
	"slices"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype/tables"

	"caskfilm/media/raster"
)

// A glyph in OpenType's COLR table is a tree of paints: outlines, their fills, and transforms. It is painted to a picture here,
// and from then on is like an emoji from a bitmap font.

// Limits on one glyph. The most elaborate emoji are flags with coats of arms, of a few thousand paints.
const maxPaints, maxPaintDepth = 20_000, 64

// paintCOLRGlyph paints a glyph with its origin at a point. It fails for paints that vary with the font's axes, and for sweeps.
func paintCOLRGlyph(face *font.Face, root tables.PaintTable, origin Point, size float64) (glyph Glyph, drawn bool) {
	const minEm, maxEm, widest = 32, 512, 8 // pixels, pixels and ems
	pixels, units := min(max(math.Ceil(size), minEm), maxEm), float64(face.Upem())
	room := Rect{Min: Point{X: -0.5 * pixels, Y: -1.5 * pixels}, Max: Point{X: widest * pixels, Y: 0.5 * pixels}}.RoundOut()
	toCanvas := raster.ScaleRotate(Point{}, Point{X: pixels / units, Y: -pixels / units}, 0)

	// A first pass with no canvas finds where the ink lies.
	p := colrPainter{face: face}
	p.paint(new(image.RGBA), root, toCanvas, 0)
	if p.failed || p.inkBounds.Intersect(room).Empty() {
		return glyph, false
	}
	canvas := image.NewRGBA(p.inkBounds.Intersect(room))
	(&colrPainter{face: face}).paint(canvas, root, toCanvas, 0)
	var file bytes.Buffer
	err := (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&file, canvas)
	place := raster.ScaleRotate(Point{}, Point{X: size / pixels, Y: size / pixels}, 0).Then(raster.Translation(origin))
	return Glyph{Path: Box(place.Bounds(raster.RectOf(canvas.Rect)), 0), PNG: file.Bytes()}, err == nil
}

type colrPainter struct {
	face      *font.Face
	paints    int
	inkBounds image.Rectangle
	failed    bool
}

// paint lays a paint over all of a canvas.
func (p *colrPainter) paint(canvas *image.RGBA, paint tables.PaintTable, toCanvas raster.Affine, depth int) {
	p.paints++
	if p.failed || p.paints > maxPaints || depth > maxPaintDepth {
		p.failed = true
		return
	}
	inner := func(onto *image.RGBA, child tables.PaintTable) *image.RGBA {
		p.paint(onto, child, toCanvas, depth+1)
		return onto
	}
	switch paint := paint.(type) {
	case tables.PaintColrLayersResolved: // the first version of the table has only these
		for _, layer := range paint {
			fill := tables.PaintSolid{PaletteIndex: layer.PaletteIndex, Alpha: fixedOne}
			inner(canvas, tables.PaintGlyph{GlyphID: layer.GlyphID, Paint: fill})
		}
	case tables.PaintColrLayers:
		layers, err := p.face.COLR.LayerList.Resolve(paint)
		p.failed = err != nil
		for _, layer := range layers {
			inner(canvas, layer)
		}
	case tables.PaintColrGlyph:
		other, _ := colrPaintOf(p.face, font.GID(paint.GlyphID))
		inner(canvas, other)
	case tables.PaintGlyph:
		path := outlineOf(p.face, font.GID(paint.GlyphID), toCanvas)
		if len(path) == 0 {
			return
		}
		area := Shape{Path: path}.bounds().RoundOut()
		p.inkBounds = p.inkBounds.Union(area)
		area = area.Intersect(canvas.Rect)
		if fill := inner(image.NewRGBA(area), paint.Paint); !area.Empty() {
			mask := path.Transformed(raster.Translation(raster.PointOf(area.Min).Times(-1))).rasterise(area.Size(), 0)
			draw.DrawMask(canvas, area, fill, area.Min, mask, image.Point{}, draw.Over)
		}
	case tables.PaintSolid:
		Fill(canvas, canvas.Rect, p.colour(paint.PaletteIndex, paint.Alpha))
	case tables.PaintLinearGradient:
		p.shade(canvas, paint.ColorLine, toCanvas, linearGradient(paint))
	case tables.PaintRadialGradient:
		p.shade(canvas, paint.ColorLine, toCanvas, radialGradient(paint))
	case tables.PaintComposite:
		back, front := inner(image.NewRGBA(canvas.Rect), paint.BackdropPaint), inner(image.NewRGBA(canvas.Rect), paint.SourcePaint)
		composite(canvas, back, front, paint.CompositeMode)
	default:
		child, transform := transformOf(paint)
		p.failed = child == nil
		if !p.failed {
			p.paint(canvas, child, transform.Then(toCanvas), depth+1)
		}
	}
}

// colrPaintOf guards against the library, which trusts a table's counts.
func colrPaintOf(face *font.Face, id font.GID) (paint tables.PaintTable, layered bool) {
	defer func() { layered = recover() != nil || layered }()
	found, layered := face.GlyphDataColor(id)
	return found.Paint, layered
}

// fixedOne is 1 in the table's fixed-point numbers.
const fixedOne = 1 << 14

func fraction(n tables.Fixed214) float64 { return float64(n) / fixedOne }

func point(x, y int16) Point { return Point{X: float64(x), Y: float64(y)} }

// transformOf returns no child for a paint that is not a transform.
func transformOf(paint tables.PaintTable) (child tables.PaintTable, _ raster.Affine) {
	scaled := func(centre Point, x, y tables.Fixed214) raster.Affine {
		return raster.ScaleRotate(centre, Point{X: fraction(x), Y: fraction(y)}, 0)
	}
	turned := func(centre Point, angle tables.Fixed214) raster.Affine {
		return raster.ScaleRotate(centre, Point{X: 1, Y: 1}, 180*fraction(angle))
	}
	switch t := paint.(type) {
	case tables.PaintTransform:
		m := t.Transform
		return t.Paint, raster.Affine{
			XX: float64(m.Xx), XY: float64(m.Xy), X: float64(m.Dx), YX: float64(m.Yx), YY: float64(m.Yy), Y: float64(m.Dy),
		}
	case tables.PaintTranslate:
		return t.Paint, raster.Translation(point(t.Dx, t.Dy))
	case tables.PaintScale:
		return t.Paint, scaled(Point{}, t.ScaleX, t.ScaleY)
	case tables.PaintScaleAroundCenter:
		return t.Paint, scaled(point(t.CenterX, t.CenterY), t.ScaleX, t.ScaleY)
	case tables.PaintScaleUniform:
		return t.Paint, scaled(Point{}, t.Scale, t.Scale)
	case tables.PaintScaleUniformAroundCenter:
		return t.Paint, scaled(point(t.CenterX, t.CenterY), t.Scale, t.Scale)
	case tables.PaintRotate:
		return t.Paint, turned(Point{}, t.Angle)
	case tables.PaintRotateAroundCenter:
		return t.Paint, turned(point(t.CenterX, t.CenterY), t.Angle)
	}
	return nil, raster.Affine{}
}

// colour is from the default palette. An index past its end stands for the text's colour, which is not known yet.
func (p *colrPainter) colour(index uint16, alpha tables.Fixed214) Colour {
	colour := Black
	if palettes := p.face.CPAL; len(palettes) > 0 && int(index) < len(palettes[0]) {
		entry := palettes[0][index]
		colour = Colour{R: entry.Red, G: entry.Green, B: entry.Blue, A: entry.Alpha}
	}
	return colour.Faded(min(max(fraction(alpha), 0), 1))
}

// composite leaves out the source of a mode that only shades the backdrop, as the folds of a flag do.
func composite(canvas, back, front *image.RGBA, mode tables.CompositeMode) {
	over := func(picture, mask image.Image) {
		draw.DrawMask(canvas, canvas.Rect, picture, canvas.Rect.Min, mask, canvas.Rect.Min, draw.Over)
	}
	switch mode {
	case tables.CompositeSrcIn:
		over(front, back)
	case tables.CompositeDestIn:
		over(back, front)
	case tables.CompositeSrcOver:
		over(back, nil)
		over(front, nil)
	default:
		over(back, nil)
	}
}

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
	stops := slices.SortedStableFunc(slices.Values(line.ColorStops), func(a, b tables.ColorStop) int {
		return cmp.Compare(a.StopOffset, b.StopOffset)
	})
	offset := func(i int) float64 { return fraction(stops[i].StopOffset) }
	colours := make([]color.RGBA, len(stops))
	for i, stop := range stops {
		colours[i] = color.RGBAModel.Convert(p.colour(stop.PaletteIndex, stop.Alpha)).(color.RGBA)
	}
	first, length := offset(0), offset(len(stops)-1)-offset(0)
	shaded, fromCanvas := image.NewRGBA(canvas.Rect), toCanvas.Inverse()
	for y := canvas.Rect.Min.Y; y < canvas.Rect.Max.Y; y++ {
		for x := canvas.Rect.Min.X; x < canvas.Rect.Max.X; x++ {
			t := along(fromCanvas.Apply(Point{X: float64(x) + 0.5, Y: float64(y) + 0.5}))
			switch line.Extend {
			case tables.ExtendRepeat:
				t -= length * math.Floor((t-first)/length)
			case tables.ExtendReflect:
				t = first + math.Abs(math.Remainder(t-first, 2*length))
			}
			next := slices.IndexFunc(stops, func(stop tables.ColorStop) bool { return fraction(stop.StopOffset) > t })
			switch {
			case math.IsNaN(t):
			case next < 0:
				shaded.SetRGBA(x, y, colours[len(stops)-1])
			case next == 0:
				shaded.SetRGBA(x, y, colours[0])
			default:
				shaded.SetRGBA(x, y, mixed(colours[next-1], colours[next], (t-offset(next-1))/(offset(next)-offset(next-1))))
			}
		}
	}
	draw.Draw(canvas, canvas.Rect, shaded, canvas.Rect.Min, draw.Over)
}
