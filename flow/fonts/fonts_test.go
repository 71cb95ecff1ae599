package fonts

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"

	"caskfilm/media/typeset"
)

func style(family string, weight typeset.Weight) typeset.Style {
	return typeset.Style{Typeface: typeset.Typeface{Family: family, Weight: weight}, Size: 100}
}

func plain(words string, style typeset.Style) typeset.Text {
	return typeset.Text{Runs: []typeset.Run{{Text: words, Style: style}}}
}

func set(t testing.TB, fonts *typeset.Fonts, text typeset.Text) *typeset.Block {
	block, err := fonts.Typeset(text)
	if err != nil {
		t.Fatal(err)
	}
	return block
}

// The figures are Chromium 156's, from these files. It rounds a font's ascent and descent to whole pixels.
func TestTextMeasuresWhatItDoesInABrowser(t *testing.T) {
	figures, tight, small := style("", 300), style(Display, 800), style(Mono, 0)
	figures.Tabular, figures.Italic, tight.LetterSpacing, small.Size = true, true, -0.03, 40
	mixed := typeset.Text{Runs: []typeset.Run{{Text: "Big ", Style: style("", 0)}, {Text: "small", Style: small}}}
	wrapped := plain("The quick brown fox jumps over the well-known lazy dog", style("", 0))
	wrapped.MaxSize.X = 900
	for _, c := range []struct {
		text                         typeset.Text
		lineHeight, height, baseline float64
		widths                       []float64
	}{
		{text: plain("AVATAR office 12:30", style("", 0)), height: 121, baseline: 96, widths: []float64{954.97}},
		{text: plain("To Yard, $1,117", style(Sans, 650)), lineHeight: 1.1, height: 110, baseline: 90, widths: []float64{701.78}},
		{text: plain("1,117.01", figures), height: 121, baseline: 96, widths: []float64{430.94}},
		{text: plain("Ship it -> now", tight), lineHeight: 0.9, height: 90, baseline: 80, widths: []float64{591.34}},
		{text: plain("  if a != b {", style("monospace", 0)), height: 131, baseline: 101, widths: []float64{780}},
		{text: mixed, lineHeight: 1.3, height: 130, baseline: 100, widths: []float64{297.84}},
		{text: wrapped, lineHeight: 1.2, height: 480, baseline: 95, widths: []float64{785.94, 873.16, 759.67, 182.67}},
	} {
		c.text.LineHeight = c.lineHeight
		block := set(t, New(""), c.text)
		near := func(line typeset.Line, width float64) bool { return math.Abs(line.Box.Size().X-width) < 0.15 }
		if !slices.EqualFunc(block.Lines, c.widths, near) || math.Abs(block.Size.Y-c.height) > 1.01 ||
			math.Abs(block.Lines[0].Baseline-c.baseline) > 1.5 {
			t.Errorf("%+v", block.Lines)
		}
	}
}

func TestBuiltInFontsNeedNoScan(t *testing.T) {
	index := filepath.Join(t.TempDir(), "index")
	fonts := New(index)
	for i, name := range []string{Sans, Display, Mono} {
		family := fonts.BuiltInFamilies()[i]
		if family.Name != name || !family.Italic || family.Weights != nil || family.Axes[0].Tag != "wght" || family.Axes[0].Max != 900 {
			t.Errorf("%s is %+v", name, family)
		}
		set(t, fonts, plain("“Größe” — Привет…\n", style(name, 500)))
	}
	if _, err := os.Stat(index); err == nil {
		t.Error("the system's fonts were listed")
	}
}

func TestWeightVariesSmoothly(t *testing.T) {
	fonts, before := New(""), 0.0
	for _, weight := range []typeset.Weight{100, 399.5, 400, 400.5, 650, 900} {
		stem := set(t, fonts, plain("I", style("", weight))).Ink.Size().X
		if stem <= before {
			t.Errorf("at %v a stem is %v px, after %v", weight, stem, before)
		}
		before = stem
	}
}

func TestTextIsTheSameWhateverWasSetBeforeOrBeside(t *testing.T) {
	describe := func(fonts *typeset.Fonts, i int) string {
		s := style([]string{Sans, Mono}[i%2], typeset.Weight(100+50*i))
		s.Italic = i%3 == 0
		block, _ := fonts.Typeset(plain("$1,234¢ To", s))
		return fmt.Sprint(block.Glyphs)
	}
	shared, got := New(""), make([]string, 17)
	var all sync.WaitGroup
	for i := range got {
		all.Go(func() { got[i] = describe(shared, i) })
	}
	all.Wait()
	for i := range got {
		// A font that is read again has shaped nothing yet.
		if i == 1 || i == 16 {
			fresh := &typeset.Fonts{Embedded: []*typeset.Embedded{
				typeset.Embed([]string{Sans}, sansFile), typeset.Embed([]string{Mono}, monoFile),
			}}
			if got[i] != describe(fresh, i) {
				t.Errorf("text %d differs in a new font", i)
			}
		}
		if got[i] != describe(New(""), i) {
			t.Errorf("text %d differs when it is set alone", i)
		}
	}
}

func BenchmarkCounter(b *testing.B) {
	fonts, figures := New(""), style("", 700)
	figures.Tabular = true
	for i := 0; b.Loop(); i++ {
		set(b, fonts, plain(fmt.Sprintf("$%d users", 1_000_000+i), figures))
	}
}

func BenchmarkAnimatedWeight(b *testing.B) {
	fonts := New("")
	for i := 0; b.Loop(); i++ {
		set(b, fonts, plain("Ship motion in minutes", style(Display, 100+typeset.Weight(i%80_000)/100)))
	}
}

func BenchmarkShrinkAndBalance(b *testing.B) {
	fonts, text := New(""), plain("The quick brown fox jumps over the lazy dog, and then runs home", style("", 0))
	text.MaxSize, text.Shrink, text.Balance = typeset.Point{X: 900, Y: 200}, true, true
	for b.Loop() {
		set(b, fonts, text)
	}
}
