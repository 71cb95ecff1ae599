package burnin

import (
	"fmt"
	"image"
	"slices"
	"strings"

	"golang.org/x/text/cases"
	"golang.org/x/text/language"

	"caskfilm/media/draw"
	"caskfilm/media/graphic"
	"caskfilm/media/raster"
	"caskfilm/media/speech"
	"caskfilm/media/typeset"
)

// Caption is the text and the style that show for some frames. It is plain data.
type Caption struct {
	// Style has nothing left out.
	Style    Style           `json:"style"`
	Text     string          `json:"text"`
	Language speech.Language `json:"language,omitempty"`
	// Highlighted is the first character that is highlighted, and the one after the last.
	Highlighted [2]int `json:"lit,omitzero"`
}

// Casing returns the function that puts text in the style's case.
func (s Style) Casing(of speech.Language) func(string) string {
	if !*s.Uppercase {
		return func(text string) string { return text }
	}
	return cases.Upper(language.Make(string(of))).String
}

// em is the size of the text in a frame, in pixels.
func (s Style) em(frame image.Point) float64 { return s.Size * raster.PointOf(frame).MinSide() }

// MaxLineWidth is the widest that a line may be, in ems, with its box or its outline.
func (s Style) MaxLineWidth(frame image.Point) float64 {
	return max(graphic.SafeArea(frame).Size().X/s.em(frame)-2*draw.BoxPadding.X, 1)
}

// Layout is captions set in a frame.
type Layout struct {
	Shapes  draw.DisplayList
	blocks  []draw.Block
	origins []raster.Point
}

// LayOut sets the captions that show together. Those at one position stack away from the frame's edge, in order.
func LayOut(captions []Caption, fonts *draw.Fonts, file func(graphic.Font) string, frame image.Point) (layout Layout, err error) {
	safe, used := graphic.SafeArea(frame), map[Position]float64{}
	for _, caption := range captions {
		style, em := caption.Style, caption.Style.em(frame)
		paint := draw.TextPaint{Colour: *style.Colour, Outline: *style.Outline, OutlineWidth: style.preset().outline, Box: *style.Box}
		leading := 1.22
		if paint.Box.A > 0 {
			leading = 1.32
		} else {
			paint.Shadow = draw.Black.Faded(0.5)
		}
		block, err := draw.Typeset(fonts, draw.Text{
			Content: caption.Text, Typeface: style.Typeface(file(style.Font), caption.Language),
			Size: em, Leading: leading, Align: draw.Centre,
			MaxSize: raster.Point{X: (style.MaxLineWidth(frame) + 0.2) * em, Y: safe.Size().Y - em}, MaxLines: 1,
		})
		if err != nil {
			return layout, err
		}
		margin := draw.BoxPadding.Y * em
		if style.Y != nil {
			style.Position = Position(fmt.Sprint(*style.Y)) // each height is a stack of its own
		}
		top := map[Position]float64{
			Top:    safe.Min.Y + margin + used[Top],
			Centre: safe.Centre().Y - block.Size.Y/2 - used[Centre],
			Lower:  safe.At(raster.Point{Y: 0.82}).Y - block.Size.Y/2 - used[Lower],
			Bottom: safe.Max.Y - margin - block.Size.Y - used[Bottom],
		}[style.Position]
		at := raster.Point{X: safe.Centre().X - block.Size.X/2, Y: max(min(top, safe.Max.Y-margin-block.Size.Y), safe.Min.Y)}
		if style.Y != nil {
			at.Y = max(min(*style.Y*float64(frame.Y)-block.Size.Y/2-used[style.Position], float64(frame.Y)-margin-block.Size.Y), margin)
		}
		used[style.Position] += block.Size.Y + 3*margin
		layout.Shapes = append(layout.Shapes, block.Shapes(paint, at)...)
		layout.blocks = append(layout.blocks, block)
		layout.origins = append(layout.origins, at)
	}
	return layout, nil
}

// Highlights returns what to paint over the layout for the captions' highlighted words.
func (l Layout) Highlights(captions []Caption) (shapes draw.DisplayList) {
	for i, caption := range captions {
		highlighted := l.blocks[i]
		highlighted.Glyphs = slices.DeleteFunc(slices.Clone(highlighted.Glyphs), func(g draw.Glyph) bool {
			return g.Index < caption.Highlighted[0] || g.Index >= caption.Highlighted[1] || g.PNG != nil
		})
		shapes = append(shapes, highlighted.Shapes(draw.TextPaint{Colour: *caption.Style.Highlight}, l.origins[i])...)
	}
	return shapes
}

// Extent returns where the first caption's text stands, and how much of its size it kept.
func (l Layout) Extent(caption Caption, frame image.Point) (area raster.Rect, textScale float64) {
	return raster.RectAt(l.origins[0], l.blocks[0].Size), l.blocks[0].FontSize / caption.Style.em(frame)
}

// Fits reports whether every line of the caption is within the safe area at its full size.
func (c Caption) Fits(measurer *typeset.Measurer, frame image.Point) bool {
	tooWide := func(line string) bool { return measurer.Width(line) > c.Style.MaxLineWidth(frame) }
	return !slices.ContainsFunc(strings.Split(c.Text, "\n"), tooWide)
}
