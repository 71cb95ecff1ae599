package draw

import (
	"cmp"
	"slices"
	"strings"
	"testing"

	"caskfilm/media/typeset"
)

func set(t *testing.T, text Text) Block {
	t.Helper()
	text.Size = cmp.Or(text.Size, 40)
	block, err := Typeset(systemFonts, text)
	if err != nil {
		t.Fatal(err)
	}
	return block
}

func leftToRight(block Block) string {
	var letters strings.Builder
	for _, glyph := range block.Glyphs {
		letters.WriteRune(glyph.Rune)
	}
	return letters.String()
}

func TestLettersStandInTheOrderThatTheyAreRead(t *testing.T) {
	for words, want := range map[string]string{
		`a {\b1} <i> 50% $x`:   `a {\b1} <i> 50% $x`,
		"שנת 2024 טובה":        "הבוט 2024 תנש",
		"in שנת 24 טובה today": "in הבוט 24 תנש today",
	} {
		if got := leftToRight(set(t, Text{Content: words})); got != want {
			t.Errorf("%q is set as %q", words, got)
		}
	}
}

func TestArabicIsJoinedInAFallbackFont(t *testing.T) {
	joined, apart := set(t, Text{Content: "ببب"}), set(t, Text{Content: "ب\u200cب\u200cب"})
	if len(joined.Missing) > 0 {
		t.Skip("this machine has no Arabic font")
	}
	if joined.Size.X > 0.8*apart.Size.X {
		t.Errorf("joined letters take %.0f px, and separate ones %.0f", joined.Size.X, apart.Size.X)
	}
}

func TestACharacterThatNoFontHasIsReported(t *testing.T) {
	missing := set(t, Text{Content: "a \U0001F9FF\u200d\U00016FE4 b\u00ad"}).Missing
	if !slices.Contains(missing, '\U00016FE4') && !slices.Contains(missing, '\U0001F9FF') || slices.Contains(missing, 'a') {
		t.Errorf("missing: %q", missing)
	}
}

func TestTextWrapsEvenlyAndThenShrinks(t *testing.T) {
	words := "The quick brown fox jumps over the lazy dog"
	wrapped := set(t, Text{Content: words, MaxSize: Point{X: 750}})
	if len(wrapped.Lines) != 2 || wrapped.FontSize != 40 || wrapped.Lines[1].Size().X < 0.7*wrapped.Lines[0].Size().X {
		t.Errorf("at %v px the lines are %v", wrapped.FontSize, wrapped.Lines)
	}
	for _, words := range []string{words, strings.Repeat("m", 300), strings.Repeat("one\n", 40)} {
		shrunk := set(t, Text{Content: words, MaxSize: Point{X: 200, Y: 60}})
		if shrunk.Size.X > 200 || shrunk.Size.Y > 60 || len(shrunk.Glyphs) < len(strings.Join(strings.Fields(words), "")) {
			t.Errorf("%.10q takes %v with %d glyphs", words, shrunk.Size, len(shrunk.Glyphs))
		}
	}
}

func TestTitlesAreKerned(t *testing.T) {
	measurer, err := new(typeset.Fonts).Measurer(typeset.Typeface{})
	if err != nil {
		t.Fatal(err)
	}
	for _, pair := range []string{"To", "Ya", "LT"} {
		if together, apart := measurer.Width(pair), measurer.Width(pair[:1])+measurer.Width(pair[1:]); together > apart-0.02 {
			t.Errorf("%s is %.3f em wide, and its letters %.3f", pair, together, apart)
		}
	}
}
