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

	"caskfilm/internal/fault"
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
		(&colrPainter{face: withColours(nil), em: 32}).paint(canvas, c.paint, raster.Translation(Point{X: 0.5, Y: 0.5}), 0)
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

// Paints as they are stored. Each is followed by its child.
var (
	solid    = []byte{2, 0, 0, 0x40, 0}
	linear   = []byte{4, 0, 0, 16, 0, 0, 0, 0, 4, 0, 0, 0, 0, 0, 4, 0, 1, 0, 2, 0, 0, 0, 0, 0x40, 0, 0x40, 0, 0, 1, 0x40, 0}
	radial   = append([]byte{6}, linear[1:]...)
	turn     = []byte{24, 0, 0, 6, 0x10, 0}
	bothOver = []byte{32, 0, 0, 8, 3, 0, 0, 8}
)

func insideH() []byte { return binary.BigEndian.AppendUint16([]byte{10, 0, 0, 6}, glyphOf('H')) }

func magnify(times int32) []byte {
	paint, _ := binary.Append([]byte{12, 0, 0, 31, 0, 0, 7}, binary.BigEndian, []int32{times << 16, 0, 0, times << 16, 0, 0})
	return paint
}

// paintedSpace is a table of the second version, in which a space is a chain of paints.
func paintedSpace(paints ...[]byte) []byte {
	header := []uint16{1, 0, 0, 0, 0, 0, 0, 0, 34, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, glyphOf(' '), 0, 10}
	table, _ := binary.Append(nil, binary.BigEndian, header)
	return append(table, slices.Concat(paints...)...)
}

// readSpace reads a table as a font's is read, and paints its space.
func readSpace(table []byte) (glyph Glyph, drawn bool, err error) {
	if err := CheckCOLR(table); err != nil {
		return glyph, false, err
	}
	var colr tables.COLR1
	err = fault.Catch(func() (err error) {
		colr, err = tables.ParseCOLR(table)
		return err
	})
	if err != nil {
		return glyph, false, err
	}
	glyph, drawn = Read(withColours(&colr), font.GID(glyphOf(' ')), Point{}, 32)
	return glyph, drawn, nil
}

func TestWorkOnAGlyphIsLimited(t *testing.T) {
	for name, c := range map[string]struct {
		table          []byte
		drawn, refused bool
	}{
		"plain":                  {table: paintedSpace(bothOver, turn, insideH(), linear), drawn: true},
		"doubling at each step":  {table: paintedSpace(bytes.Repeat(bothOver, 60), insideH(), solid), refused: true},
		"last layer of all":      {table: paintedSpace([]byte{1, 1, 255, 255, 255, 255})},
		"enormous":               {table: paintedSpace(magnify(30000), magnify(30000), magnify(30000), insideH(), solid)},
		"painted over and again": {table: paintedSpace(magnify(8), insideH(), bytes.Repeat(bothOver, 12), radial)},
	} {
		if _, drawn, err := readSpace(c.table); drawn != c.drawn || (err != nil) != c.refused {
			t.Errorf("%s: drawn is %v, with %v", name, drawn, err)
		}
	}
}

func FuzzCOLR(f *testing.F) {
	f.Add(redH())
	f.Add(paintedSpace(bothOver, turn, insideH(), linear))
	f.Add(paintedSpace(magnify(2), insideH(), turn, radial))
	f.Add(paintedSpace(insideH(), magnify(3), bothOver, insideH(), solid))
	// One layer, from a list that follows the paint.
	layered := paintedSpace([]byte{1, 1, 0, 0, 0, 0}, []byte{0, 0, 0, 1, 0, 0, 0, 8}, insideH(), solid)
	layered[21] = 50
	f.Add(layered)
	f.Fuzz(func(t *testing.T, table []byte) {
		glyph, _, _ := readSpace(table)
		if glyph.PNG == nil {
			return
		}
		picture, err := png.DecodeConfig(bytes.NewReader(glyph.PNG))
		if size := glyph.Box.Size(); err != nil || size != raster.PointOf(image.Pt(picture.Width, picture.Height)) || size.X > 9*32 {
			t.Errorf("a picture of %dx%d is for %v: %v", picture.Width, picture.Height, glyph.Box, err)
		}
	})
}
