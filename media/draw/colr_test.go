package draw

import (
	"encoding/binary"
	"image"
	"image/color"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype/tables"

	"caskfilm/media/raster"
)

// rare is a character that no font on the machine has.
const rare = '\U0010fffd'

// onlyBlank gives every character the glyph of a space.
type onlyBlank struct {
	font.Cmap
}

func (c onlyBlank) Lookup(rune) (font.GID, bool) { return c.Cmap.Lookup(' ') }

// layeredFont is the built-in one, in which every character is a red H made of some layers.
func layeredFont(t testing.TB, layers uint16) *font.Font {
	made := *builtIn()[0]
	blank, _ := made.NominalGlyph(' ')
	letter, _ := made.NominalGlyph('H')
	table, _ := binary.Append(nil, binary.BigEndian, []uint16{0, 1, 0, 14, 0, 20, 1, uint16(blank), 0, layers, uint16(letter), 0})
	colr, err := tables.ParseCOLR(table)
	if err != nil {
		t.Fatal(err)
	}
	made.COLR, made.CPAL, made.Cmap = &colr, font.CPAL{{{Red: 255, Alpha: 255}, {Blue: 255, Alpha: 255}}}, onlyBlank{made.Cmap}
	return &made
}

func asFile(t *testing.T, made *font.Font) (*Fonts, Typeface) {
	path := filepath.Join(t.TempDir(), "made.otf")
	if err := os.WriteFile(path, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	info, _ := os.Stat(path)
	files := map[fileVersion][]*font.Font{{path, 0, info.ModTime().UnixNano()}: {made}}
	return &Fonts{Index: systemFonts.Index, files: files}, Typeface{File: path}
}

func painted(shapes DisplayList) *image.RGBA {
	canvas := image.NewRGBA(image.Rect(0, 0, 60, 60))
	shapes.Paint(canvas)
	return canvas
}

func TestALayeredGlyphIsPaintedInItsPlace(t *testing.T) {
	fonts, typeface := asFile(t, layeredFont(t, 1))
	block, err := fonts.Typeset(Text{Content: "x", Typeface: typeface, Size: 40})
	if err != nil || block.Missing != nil {
		t.Fatalf("%q is missing: %v", block.Missing, err)
	}
	got := painted(block.Shapes(TextPaint{Colour: White}, Point{}))
	want := painted(typeset(t, Text{Content: "H"}).Shapes(TextPaint{Colour: Colour{R: 255, A: 255}}, Point{}))
	for i := range got.Pix {
		if off := int(got.Pix[i]) - int(want.Pix[i]); max(off, -off) > 128 { // a picture is placed to the nearest pixel
			t.Fatalf("pixel %d is %d levels from a red H", i/4, off)
		}
	}
}

func TestWhatCannotBePaintedIsTakenFromAnotherFontOrReported(t *testing.T) {
	fonts, typeface := asFile(t, layeredFont(t, 9)) // which is more than the table has
	words := "é" + string(rare)
	block, _ := fonts.Typeset(Text{Content: words, Typeface: typeface, Size: 40})
	measurer, _ := fonts.Measurer(typeface)
	measurer.Width(words)
	if len(block.Glyphs[0].Path) == 0 || !measurer.faces.missing[rare] || measurer.faces.missing['é'] {
		t.Errorf("é has %d outlines, and %v are lacking", len(block.Glyphs[0].Path), measurer.faces.missing)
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
		(&colrPainter{face: font.NewFace(layeredFont(t, 1))}).paint(canvas, c.paint, raster.Translation(Point{X: 0.5, Y: 0.5}), 0)
		got := []color.RGBA{canvas.RGBAAt(0, 0), canvas.RGBAAt(1, 0), canvas.RGBAAt(2, 0), canvas.RGBAAt(3, 0)}
		if !slices.EqualFunc(got, c.want, func(a, b color.RGBA) bool { return (a.R+1)/4 == (b.R+1)/4 && (a.B+1)/4 == (b.B+1)/4 }) {
			t.Errorf("%s gives %v", name, got)
		}
	}
}

func TestPaintsPastTheLimitAreNotDrawn(t *testing.T) {
	face := font.NewFace(layeredFont(t, 1))
	var paint tables.PaintTable = tables.PaintSolid{}
	for range maxPaintDepth + 1 {
		paint = tables.PaintTranslate{Paint: paint}
	}
	letter, _ := face.Font.Cmap.(onlyBlank).Cmap.Lookup('H')
	if _, drawn := paintCOLRGlyph(face, tables.PaintGlyph{GlyphID: uint16(letter), Paint: paint}, Point{}, 40); drawn {
		t.Error("it is drawn")
	}
}
