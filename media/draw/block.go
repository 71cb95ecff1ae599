package draw

import (
	"slices"

	"caskfilm/media/raster"
	"caskfilm/media/typeset"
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

func newBlock(lines []typeset.ShapedLine, text Text) Block {
	scale, leading := text.Size/typeset.UnitsPerEm, text.Leading*text.Size
	b := Block{Size: Point{X: typeset.Widest(lines) * scale, Y: leading * float64(len(lines))}, FontSize: text.Size}
	for i, l := range lines {
		corner := Point{X: (b.Size.X - l.Width*scale) * float64(text.Align), Y: leading * float64(i)}
		b.Lines = append(b.Lines, raster.RectAt(corner, Point{X: l.Width * scale, Y: leading}))
		pen := corner.Add(Point{Y: (leading + capHeight*text.Size) / 2})
		for shaped := range l.Glyphs() {
			read, drawn := shaped.Face.Read(shaped.ID, pen.Add(shaped.Offset.Times(scale)), text.Size)
			glyph := Glyph{Rune: shaped.Rune, Index: shaped.Index, Path: read.Outline.Polygons(), PNG: read.PNG}
			if glyph.PNG != nil {
				glyph.Path = Box(read.Box, 0)
			}
			if shaped.Missing(drawn) && !slices.Contains(b.Missing, glyph.Rune) {
				b.Missing = append(b.Missing, glyph.Rune)
			}
			b.Glyphs = append(b.Glyphs, glyph)
			pen.X += shaped.Advance * scale
		}
	}
	return b
}
