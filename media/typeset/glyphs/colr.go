package glyphs

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"math"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype/tables"

	"caskfilm/media/polygon"
	"caskfilm/media/raster"
)

// A glyph in OpenType's COLR table is a tree of paints: outlines, their fills, and transforms. It is painted to a picture here,
// and from then on is like an emoji from a bitmap font.

// Limits on one glyph. The most elaborate emoji are flags with coats of arms, of a few thousand paints.
const (
	maxPaints, maxPaintDepth = 20_000, 64
	maxSegments              = 500_000
	// maxArea is how many square ems may be filled, and maxReach how many ems from the origin an outline may lie.
	maxArea, maxReach = 500, 64
)

// paintCOLRGlyph paints a glyph with its origin at a point. It fails for paints that vary with the font's axes, and for sweeps.
func paintCOLRGlyph(face *font.Face, root tables.PaintTable, origin Point, size float64) (glyph Glyph, drawn bool) {
	const minEm, maxEm, widest = 32, 512, 8 // pixels, pixels and ems
	pixels, units := min(max(math.Ceil(size), minEm), maxEm), float64(face.Upem())
	room := raster.Rect{Min: Point{X: -0.5 * pixels, Y: -1.5 * pixels}, Max: Point{X: widest * pixels, Y: 0.5 * pixels}}.RoundOut()
	toCanvas := raster.ScaleRotate(Point{}, Point{X: pixels / units, Y: -pixels / units}, 0)

	// A first pass with no canvas finds where the ink lies.
	p := colrPainter{face: face, em: pixels}
	p.paint(new(image.RGBA), root, toCanvas, 0)
	if p.failed || p.inkBounds.Intersect(room).Empty() {
		return glyph, false
	}
	canvas := image.NewRGBA(p.inkBounds.Intersect(room))
	p = colrPainter{face: face, em: pixels}
	p.paint(canvas, root, toCanvas, 0)
	if p.failed {
		return glyph, false
	}
	var file bytes.Buffer
	err := (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&file, canvas)
	place := raster.ScaleRotate(Point{}, Point{X: size / pixels, Y: size / pixels}, 0).Then(raster.Translation(origin))
	return Glyph{Box: place.Bounds(raster.RectOf(canvas.Rect)), PNG: file.Bytes()}, err == nil
}

type colrPainter struct {
	face *font.Face
	// em is in pixels.
	em float64
	// These count its work so far.
	paints, segments, pixels int
	inkBounds                image.Rectangle
	failed                   bool
}

// paint lays a paint over all of a canvas.
func (p *colrPainter) paint(canvas *image.RGBA, paint tables.PaintTable, toCanvas raster.Affine, depth int) {
	p.paints++
	if p.failed || p.overworked() || depth > maxPaintDepth {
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
		paint.FirstLayerIndex = min(paint.FirstLayerIndex, math.MaxInt32) // the library lets its sum with the count overflow
		layers, err := p.face.COLR.LayerList.Resolve(paint)
		p.failed = err != nil
		for _, layer := range layers {
			inner(canvas, layer)
		}
	case tables.PaintColrGlyph:
		other, _ := colrPaintOf(p.face, font.GID(paint.GlyphID))
		inner(canvas, other)
	case tables.PaintGlyph:
		path := p.flatten(outlineOf(p.face, font.GID(paint.GlyphID), toCanvas))
		if len(path) == 0 {
			return
		}
		area := path.Bounds().RoundOut()
		p.inkBounds = p.inkBounds.Union(area)
		area = area.Intersect(canvas.Rect)
		if fill := inner(p.newCanvas(area), paint.Paint); !area.Empty() {
			mask := path.Transformed(raster.Translation(raster.PointOf(area.Min).Times(-1))).Rasterise(area.Size(), 0)
			draw.DrawMask(canvas, area, fill, area.Min, mask, image.Point{}, draw.Over)
		}
	case tables.PaintSolid:
		p.pixels += len(canvas.Pix) / 4
		draw.Draw(canvas, canvas.Rect, image.NewUniform(p.colour(paint.PaletteIndex, paint.Alpha)), image.Point{}, draw.Over)
	case tables.PaintLinearGradient:
		p.shade(canvas, paint.ColorLine, toCanvas, linearGradient(paint))
	case tables.PaintRadialGradient:
		p.shade(canvas, paint.ColorLine, toCanvas, radialGradient(paint))
	case tables.PaintComposite:
		back, front := inner(p.newCanvas(canvas.Rect), paint.BackdropPaint), inner(p.newCanvas(canvas.Rect), paint.SourcePaint)
		composite(canvas, back, front, paint.CompositeMode)
	default:
		child, transform := transformOf(paint)
		p.failed = child == nil
		if !p.failed {
			p.paint(canvas, child, transform.Then(toCanvas), depth+1)
		}
	}
}

func (p *colrPainter) overworked() bool {
	return p.paints > maxPaints || p.segments > maxSegments || float64(p.pixels) > maxArea*p.em*p.em
}

func (p *colrPainter) newCanvas(area image.Rectangle) *image.RGBA {
	p.pixels += area.Dx() * area.Dy()
	return image.NewRGBA(area)
}

// flatten fails past the limits, since a curve takes more lines the larger it is.
func (p *colrPainter) flatten(outline Outline) polygon.Path {
	p.segments += len(outline.segments)
	var room [3]Point
	for _, segment := range outline.segments {
		for _, point := range placed(segment, outline.place, room[:0]) {
			if within := point.Length() <= maxReach*p.em; !within { // nor is NaN
				p.failed = true
			}
		}
	}
	if p.failed {
		return nil
	}
	return outline.Polygons()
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
func (p *colrPainter) colour(index uint16, alpha tables.Fixed214) color.NRGBA {
	colour := color.NRGBA{A: 255}
	if palettes := p.face.CPAL; len(palettes) > 0 && int(index) < len(palettes[0]) {
		entry := palettes[0][index]
		colour = color.NRGBA{R: entry.Red, G: entry.Green, B: entry.Blue, A: entry.Alpha}
	}
	colour.A = raster.Level(float64(colour.A) / 255 * min(max(fraction(alpha), 0), 1))
	return colour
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
