package draw

import (
	"slices"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"

	"caskfilm/media/raster"
)

// Block is text that has been set, with its top left at the origin.
type Block struct {
	Size Point
	// FontSize is the size that it was set at, after any shrinking.
	FontSize float64
	Lines    []Rect
	Glyphs   []Glyph
	// Missing lists the characters that no font has. They show as boxes.
	Missing []rune
}

// Glyph is a shape in a block. They are in order from left to right, line by line.
type Glyph struct {
	Rune rune
	// Index is the number of that letter in the text.
	Index int
	Path  Path
	PNG   []byte
}

// capHeight is that of a usual sans, in ems. Capitals are centred in their line, so that text sits evenly in a box.
const capHeight = 0.72

func newBlock(lines []line, text Text) Block {
	scale, leading := text.Size/shapingSize, text.Leading*text.Size
	b := Block{Size: Point{X: widest(lines) * scale, Y: leading * float64(len(lines))}, FontSize: text.Size}
	for i, l := range lines {
		corner := Point{X: (b.Size.X - l.width*scale) * float64(text.Align), Y: leading * float64(i)}
		b.Lines = append(b.Lines, raster.RectAt(corner, Point{X: l.width * scale, Y: leading}))
		pen := corner.Add(Point{Y: (leading + capHeight*text.Size) / 2})
		for _, run := range l.runs {
			for _, shaped := range run.Glyphs {
				origin := pen.Add(Point{X: float64(shaped.XOffset), Y: -float64(shaped.YOffset)}.Times(scale / 64))
				glyph, drawn := glyphOf(run.Face, shaped.GlyphID, origin, text.Size)
				glyph.Rune, glyph.Index = l.of.runes[shaped.TextIndex()], l.of.first+l.of.indexes[shaped.TextIndex()]
				missing := shaped.GlyphID == 0 || !drawn && shaped.Advance != 0 // a selector leaves an empty glyph in its cluster
				if missing && isVisible(glyph.Rune) && !slices.Contains(b.Missing, glyph.Rune) {
					b.Missing = append(b.Missing, glyph.Rune)
				}
				b.Glyphs = append(b.Glyphs, glyph)
				pen.X += float64(shaped.Advance) * scale / 64
			}
		}
	}
	return b
}

// glyphOf reports that a glyph is not drawn if its picture is of a kind that is not painted here, such as SVG.
func glyphOf(face *font.Face, id font.GID, origin Point, size float64) (glyph Glyph, drawn bool) {
	scale := size / float64(face.Upem())
	place := raster.Affine{XX: scale, X: origin.X, YY: -scale, Y: origin.Y}
	if bitmap, ok := face.GlyphDataBitmap(id); ok && bitmap.Format == font.PNG {
		extents, _ := face.GlyphExtents(id)
		corner := Point{X: float64(extents.XBearing), Y: float64(extents.YBearing)}
		opposite := corner.Add(Point{X: float64(extents.Width), Y: float64(extents.Height)})
		box := raster.BoundingBox(place.Apply(corner), place.Apply(opposite))
		return Glyph{Path: Box(box, 0), PNG: bitmap.Data}, true
	}
	glyph.Path = outlineOf(face, id, place)
	// Letters that have both forms keep the plain one, which takes the text's colour.
	paint, layered := colrPaintOf(face, id)
	if layered && (len(glyph.Path) == 0 || isEmojiFamily(face.Describe().Family)) {
		if picture, drawn := paintCOLRGlyph(face, paint, origin, size); drawn {
			return picture, true
		}
	}
	if len(glyph.Path) > 0 {
		return glyph, true
	}
	_, svg := face.GlyphDataSVG(id)
	return glyph, !layered && !svg && !isEmojiFamily(face.Describe().Family) // or else it is meant to be blank
}

func outlineOf(face *font.Face, id font.GID, place raster.Affine) (path Path) {
	outline, _ := face.GlyphDataOutline(id)
	for _, segment := range outline.Segments {
		var points []Point
		for _, p := range segment.ArgsSlice() {
			points = append(points, place.Apply(Point{X: float64(p.X), Y: float64(p.Y)}))
		}
		if last := len(path) - 1; segment.Op == opentype.SegmentOpMoveTo || last < 0 {
			path = append(path, points)
		} else {
			path[last] = curveTo(path[last], points...)
		}
	}
	return path
}
