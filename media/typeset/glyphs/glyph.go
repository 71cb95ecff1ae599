// Package glyphs reads what a font draws for a glyph: an outline, a bitmap, or coloured layers, which it paints to a bitmap.
package glyphs

import (
	"strings"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"

	"caskfilm/media/polygon"
	"caskfilm/media/raster"
	"caskfilm/media/vector"
)

// Point is in pixels.
type Point = raster.Point

// Glyph is an outline, or else a picture that is stretched over a box.
type Glyph struct {
	Outline Outline
	PNG     []byte
	Box     raster.Rect
}

// IsEmojiFamily goes by a family's name.
func IsEmojiFamily(family string) bool {
	return strings.Contains(font.NormalizeFamily(family), "emoji")
}

// Read returns a glyph at a size, with its origin at a point. It is not drawn if its picture is of another kind, such as SVG.
func Read(face *font.Face, id font.GID, origin Point, size float64) (glyph Glyph, drawn bool) {
	scale := size / float64(face.Upem())
	place := raster.Affine{XX: scale, X: origin.X, YY: -scale, Y: origin.Y}
	if bitmap, ok := face.GlyphDataBitmap(id); ok && bitmap.Format == font.PNG {
		extents, _ := face.GlyphExtents(id)
		corner := Point{X: float64(extents.XBearing), Y: float64(extents.YBearing)}
		opposite := corner.Add(Point{X: float64(extents.Width), Y: float64(extents.Height)})
		return Glyph{Box: raster.BoundingBox(place.Apply(corner), place.Apply(opposite)), PNG: bitmap.Data}, true
	}
	glyph.Outline = outlineOf(face, id, place)
	blank := len(glyph.Outline.segments) == 0
	// Letters that have both forms keep the plain one, which takes the text's colour.
	paint, layered := colrPaintOf(face, id)
	if layered && (blank || IsEmojiFamily(face.Describe().Family)) {
		if picture, drawn := paintCOLRGlyph(face, paint, origin, size); drawn {
			return picture, true
		}
	}
	if !blank {
		return glyph, true
	}
	_, svg := face.GlyphDataSVG(id)
	return glyph, !layered && !svg && !IsEmojiFamily(face.Describe().Family) // or else it is meant to be blank
}

// Outline is a glyph's contours, and where they stand.
type Outline struct {
	segments []font.Segment
	place    raster.Affine
}

func outlineOf(face *font.Face, id font.GID, place raster.Affine) Outline {
	outline, _ := face.GlyphDataOutline(id)
	return Outline{segments: outline.Segments, place: place}
}

func placed(segment font.Segment, place raster.Affine, points []Point) []Point {
	for _, p := range segment.ArgsSlice() {
		points = append(points, place.Apply(Point{X: float64(p.X), Y: float64(p.Y)}))
	}
	return points
}

// Polygons flattens it for the size that it was read at.
func (o Outline) Polygons() (path polygon.Path) {
	for _, segment := range o.segments {
		points := placed(segment, o.place, nil)
		if last := len(path) - 1; segment.Op == opentype.SegmentOpMoveTo || last < 0 {
			path = append(path, points)
		} else {
			path[last] = polygon.CurveTo(path[last], points...)
		}
	}
	return path
}

// Path keeps its curves, through a further map. It is nil for a blank glyph.
func (o Outline) Path(then raster.Affine) *vector.Path {
	if len(o.segments) == 0 {
		return nil
	}
	var b vector.Builder
	var room [3]Point
	place := o.place.Then(then)
	for i, segment := range o.segments {
		switch p := placed(segment, place, room[:0]); segment.Op {
		case opentype.SegmentOpMoveTo:
			if i > 0 {
				b.Close()
			}
			b.MoveTo(p[0])
		case opentype.SegmentOpLineTo:
			b.LineTo(p[0])
		case opentype.SegmentOpQuadTo:
			b.QuadTo(p[0], p[1])
		case opentype.SegmentOpCubeTo:
			b.CubicTo(p[0], p[1], p[2])
		}
	}
	b.Close()
	return b.Path()
}
