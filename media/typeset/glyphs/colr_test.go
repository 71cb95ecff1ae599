package glyphs

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"os"
	"slices"
	"sync"
	"testing"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype/tables"

	"caskfilm/media/raster"
)

var inter = sync.OnceValue(func() *font.Font {
	file, _ := os.ReadFile("../fonts/Inter-Regular.otf")
	face, _ := font.ParseTTF(bytes.NewReader(file))
	return face.Font
})

func glyphOf(r rune) uint16 {
	id, _ := inter().NominalGlyph(r)
	return uint16(id)
}

// withColours is Inter with a COLR table, and a palette of red and blue.
func withColours(colr *tables.COLR1) *font.Face {
	made := *inter()
	made.COLR, made.CPAL = colr, font.CPAL{{{Red: 255, Alpha: 255}, {Blue: 255, Alpha: 255}}}
	return font.NewFace(&made)
}

// redH is a table of the first version, in which a space is a red H.
func redH() []byte {
	table, _ := binary.Append(nil, binary.BigEndian, []uint16{0, 1, 0, 14, 0, 20, 1, glyphOf(' '), 0, 1, glyphOf('H'), 0})
	return table
}

func TestALayeredGlyphIsPaintedInItsPlace(t *testing.T) {
	colr, err := tables.ParseCOLR(redH())
	if err != nil {
		t.Fatal(err)
	}
	face, origin := withColours(&colr), Point{X: 6, Y: 46}
	layered, drawn := Read(face, font.GID(glyphOf(' ')), origin, 40)
	picture, err := png.Decode(bytes.NewReader(layered.PNG))
	if !drawn || err != nil {
		t.Fatalf("drawn: %v, %v", drawn, err)
	}
	got := image.NewRGBA(image.Rect(0, 0, 60, 60))
	draw.Draw(got, layered.Box.Round(), picture, image.Point{}, draw.Src)
	plain, _ := Read(face, font.GID(glyphOf('H')), origin, 40)
	for i, want := range plain.Outline.Polygons().Rasterise(got.Rect.Size(), 0).Pix {
		if off := int(got.Pix[4*i]) - int(want); max(off, -off) > 2 || got.Pix[4*i+2] != 0 {
			t.Fatalf("pixel %d is %v, and not a red of %d", i, got.Pix[4*i:][:4], want)
		}
	}
}

func TestGradientsRunThroughTheirTransforms(t *testing.T) {
	red, blue, between := color.RGBA{R: 255, A: 255}, color.RGBA{B: 255, A: 255}, color.RGBA{R: 128, B: 128, A: 255}
	line := tables.ColorLine{ColorStops: []tables.ColorStop{{Alpha: fixedOne}, {StopOffset: fixedOne, PaletteIndex: 1, Alpha: fixedOne}}}
	upwards := tables.PaintLinearGradient{ColorLine: line, Y1: 2, X2: 1}
	for name, c := range map[string]struct {
		paint tables.PaintTable
		want  []color.RGBA
	}{
		"turned": {tables.PaintRotate{Paint: upwards, Angle: -fixedOne / 2}, []color.RGBA{red, between, blue, blue}},
		"round": {tables.PaintTranslate{Paint: tables.PaintRadialGradient{ColorLine: line, Radius1: 2}, Dx: 1},
			[]color.RGBA{between, red, between, blue}},
	} {
		canvas := image.NewRGBA(image.Rect(0, 0, 4, 1))
		(&colrPainter{face: withColours(nil)}).paint(canvas, c.paint, raster.Translation(Point{X: 0.5, Y: 0.5}), 0)
		got := []color.RGBA{canvas.RGBAAt(0, 0), canvas.RGBAAt(1, 0), canvas.RGBAAt(2, 0), canvas.RGBAAt(3, 0)}
		if !slices.EqualFunc(got, c.want, func(a, b color.RGBA) bool { return (a.R+1)/4 == (b.R+1)/4 && (a.B+1)/4 == (b.B+1)/4 }) {
			t.Errorf("%s gives %v", name, got)
		}
	}
}

func TestPaintsPastTheLimitAreNotDrawn(t *testing.T) {
	face := withColours(nil)
	var paint tables.PaintTable = tables.PaintSolid{}
	for range maxPaintDepth + 1 {
		paint = tables.PaintTranslate{Paint: paint}
	}
	if _, drawn := paintCOLRGlyph(face, tables.PaintGlyph{GlyphID: glyphOf('H'), Paint: paint}, Point{}, 40); drawn {
		t.Error("it is drawn")
	}
}
