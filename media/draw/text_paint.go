package draw

import (
	"slices"

	"caskfilm/media/raster"
)

// TextPaint is how text is painted. Lengths are in ems, and what has no colour is left out.
type TextPaint struct {
	Colour       Colour
	Outline      Colour
	OutlineWidth float64
	Shadow       Colour
	// Box is painted behind each line.
	Box Colour
}

// BoxPadding is how far a box reaches beyond its line, in ems.
var BoxPadding = Point{X: 0.4, Y: 0.12}

// Shapes paints the block with its top left at a point.
func (b Block) Shapes(paint TextPaint, at Point) DisplayList {
	var boxes, letters Path
	var pictures DisplayList
	for _, l := range b.Lines {
		if padding := BoxPadding.Times(b.FontSize); !l.Empty() {
			boxes = append(boxes, Box(Rect{Min: l.Min.Sub(padding), Max: l.Max.Add(padding)}, 0.22*b.FontSize)...)
		}
	}
	for _, glyph := range b.Glyphs {
		if glyph.PNG != nil {
			pictures = append(pictures, Shape{Path: glyph.Path, Colour: White, PNG: glyph.PNG})
		} else {
			letters = append(letters, glyph.Path...)
		}
	}
	thickness := paint.OutlineWidth * b.FontSize
	if paint.Outline.A == 0 {
		thickness = 0
	}
	// A wide shadow holds the words against a bright picture, and a close one draws their edge.
	shadow := func(drop, blur, strength float64) Shape {
		dropped := letters.Transformed(raster.Translation(Point{Y: drop * b.FontSize}))
		return Shape{Path: dropped, Colour: paint.Shadow.Faded(strength), Grown: thickness, Blur: blur * b.FontSize}
	}
	shapes := append(DisplayList{
		{Path: boxes, Colour: paint.Box}, shadow(0.05, 0.22, 1), shadow(0.025, 0.03, 0.6),
		{Path: letters, Colour: paint.Outline, Grown: thickness}, {Path: letters, Colour: paint.Colour},
	}, pictures...)
	return slices.DeleteFunc(shapes, Shape.blank).Transformed(raster.Translation(at))
}
