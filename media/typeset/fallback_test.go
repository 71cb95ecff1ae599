package typeset

import (
	"encoding/binary"
	"os"
	"slices"
	"testing"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype/tables"
	"github.com/go-text/typesetting/fontscan"

	"caskfilm/media/speech"
)

var systemFonts = &Fonts{}

func TestMain(m *testing.M) {
	systemFonts.Index, _ = os.MkdirTemp("", "fonts")
	defer os.RemoveAll(systemFonts.Index)
	m.Run()
}

func requireFont(t *testing.T, family string) {
	if err := systemFonts.Check(Typeface{Family: family}); err != nil {
		t.Skipf("this machine has no %s; scripts/setup noto-fonts installs it", family)
	}
}

func TestTheLanguageOfChineseCharacters(t *testing.T) {
	for _, c := range []struct {
		text         string
		stated, want speech.Language
	}{
		{"直角骨头", "", simplified}, {"直角骨頭與學", "", traditional}, {"學與頭", "zh", traditional}, {"東京駅", "", japan}, {"直角です", "en", japan},
		{"直角 입니다", "", korea}, {"直", "ja-JP", japan}, {"直", "zh-TW", traditional}, {"直", "yue", hongKong}, {"頭", "zh-CN", simplified},
		{"Hello", "sr", "sr"}, {"Hello", "", ""},
	} {
		if got := LanguageOf(c.text, c.stated); got != c.want {
			t.Errorf("%q in %q is set as %q", c.text, c.stated, got)
		}
	}
}

func TestAFontOfBoxesIsNoStandIn(t *testing.T) {
	var everything fontscan.RuneSet
	everything.Add('ก')
	for family, want := range map[string]bool{".lastresort": false, "thonburi": true} {
		if _, suits := fallbackPenalty(fontscan.Footprint{Family: family, Runes: everything}, 'ก', either, ""); suits != want {
			t.Errorf("%s suits: %v", family, suits)
		}
	}
}

// onlyBlank gives every character the glyph of a space.
type onlyBlank struct {
	font.Cmap
}

func (c onlyBlank) Lookup(rune) (font.GID, bool) { return c.Cmap.Lookup(' ') }

// layeredFamily is Inter, in which every character is a red H that claims to have some layers. It has one.
func layeredFamily(t *testing.T, layers uint16) *Fonts {
	made := *inter[0].fonts()[0].parsed
	blank, _ := made.NominalGlyph(' ')
	letter, _ := made.NominalGlyph('H')
	table, _ := binary.Append(nil, binary.BigEndian, []uint16{0, 1, 0, 14, 0, 20, 1, uint16(blank), 0, layers, uint16(letter), 0})
	colr, err := tables.ParseCOLR(table)
	if err != nil {
		t.Fatal(err)
	}
	made.COLR, made.CPAL, made.Cmap = &colr, font.CPAL{{{Red: 255, Alpha: 255}}}, onlyBlank{made.Cmap}
	layered := &Embedded{names: []string{"layered"}, fonts: func() []*Font { return []*Font{newFont(&made, description{}, fileVersion{})} }}
	return &Fonts{Index: systemFonts.Index, Embedded: []*Embedded{inter[0], layered}}
}

func TestColouredLayersComeAsAPicture(t *testing.T) {
	fonts := layeredFamily(t, 1)
	block, err := fonts.Typeset(Text{Runs: []Run{{Text: "x", Style: Style{Typeface: Typeface{Family: "Layered"}, Size: 40}}}})
	if err != nil || len(block.Glyphs) != 1 || block.Glyphs[0].Picture == nil {
		t.Fatalf("%+v, %v", block, err)
	}
	if file, found := fonts.PNG(block.Glyphs[0].Picture.ID); !found || string(file[1:4]) != "PNG" {
		t.Errorf("its picture is %.8q", file)
	}
}

func TestWhatCannotBePaintedIsTakenFromAnotherFontOrReported(t *testing.T) {
	const rare = '\U0010fffd' // which no font has
	fonts, typeface := layeredFamily(t, 9), Typeface{Family: "Layered"}
	block, err := fonts.Typeset(Text{Runs: []Run{{Text: "é" + string(rare), Style: Style{Typeface: typeface, Size: 40}}}})
	if err != nil || block.Glyphs[0].Path == nil || !slices.Equal(block.Missing, []rune{rare}) {
		t.Errorf("%+v, %v", block, err)
	}
}
