package typeset

import (
	"math"
	"slices"
	"strings"
	"testing"

	"caskfilm/internal/fault"
)

const pangram = "The quick brown fox jumps over the lazy dog"

func runs(words ...string) (all []Run) {
	for _, text := range words {
		all = append(all, Run{Text: text, Style: Style{Size: 40}})
	}
	return all
}

func set(t testing.TB, text Text) *Block {
	t.Helper()
	block, err := systemFonts.Typeset(text)
	if err != nil {
		t.Fatal(err)
	}
	return block
}

func linesOf(block *Block) string {
	var lines []string
	for _, line := range block.Lines {
		lines = append(lines, line.Text)
	}
	return strings.Join(lines, "|")
}

func TestLinesAreWrappedBalancedAndCutShort(t *testing.T) {
	for want, text := range map[string]Text{
		"The quick brown fox jumps over the lazy|dog": {Runs: runs(pangram), MaxSize: Point{X: 800}},
		"The quick brown fox|jumps over the lazy dog": {Runs: runs(pangram), MaxSize: Point{X: 800}, Balance: true},
		"The quick brown|fox jumps over…":             {Runs: runs(pangram), MaxSize: Point{X: 340}, MaxLines: 2},
		"one|two…":                                    {Runs: runs("one\r\ntwo\nthree"), MaxLines: 2},
		"one|…":                                       {Runs: runs("one\n\nthree"), MaxLines: 2},
		"one":                                         {Runs: runs("one\n"), MaxLines: 1},
		"  in||out|":                                  {Runs: runs("  in\n", "\nout\n")},
		"mm|mm|m":                                     {Runs: runs("mmmmm"), MaxSize: Point{X: 80}, Balance: true},
		"안녕하십니까|여러분":                                  {Runs: runs("안녕하십니까 여러분"), MaxSize: Point{X: 300}},
	} {
		block := set(t, text)
		if block.Missing != nil {
			continue
		}
		overflows := text.MaxSize.X > 0 && block.Size.X > text.MaxSize.X
		if linesOf(block) != want || block.Truncated != strings.HasSuffix(want, "…") || overflows {
			t.Errorf("%q is set as %q, %.0f px wide", want, linesOf(block), block.Size.X)
		}
	}
}

func TestTextFitsTheSizeThatItWasMeasuredToHave(t *testing.T) {
	for _, width := range []float64{0, 333} {
		text := Text{Runs: runs("To AVATAR, ", pangram), MaxSize: Point{X: width}, Shrink: true}
		text.Runs[0].Size, text.Runs[1].LetterSpacing = 53.7, 0.013
		first := set(t, text)
		text.MaxSize = first.Size
		if again := set(t, text); linesOf(again) != linesOf(first) || again.Scale != 1 {
			t.Errorf("%q becomes %q, at %v of its size", linesOf(first), linesOf(again), again.Scale)
		}
	}
}

func TestTextShrinksNoMoreThanItMust(t *testing.T) {
	oneLine := set(t, Text{Runs: runs(pangram), MaxSize: Point{X: 300}, MaxLines: 1, Shrink: true})
	if math.Abs(oneLine.Size.X-300) > 0.1 || linesOf(oneLine) != pangram || oneLine.Glyphs[0].Size != 40*oneLine.Scale {
		t.Errorf("%q is %v px wide", linesOf(oneLine), oneLine.Size.X)
	}
	boxed := set(t, Text{Runs: runs(pangram), MaxSize: Point{X: 400, Y: 70}, Shrink: true})
	if boxed.Size.X > 400 || math.Abs(boxed.Size.Y-70) > 0.1 {
		t.Errorf("%q takes %v", linesOf(boxed), boxed.Size)
	}
}

func TestLinesAreAligned(t *testing.T) {
	for _, align := range []Align{Left, Centre, Right} {
		block := set(t, Text{Runs: runs("a long line \nHi"), Align: align})
		short, want := block.Lines[1], float64(align)*block.Size.X
		h := block.Glyphs[len(block.Glyphs)-2]
		top := h.Transform().Bounds(h.Path.Bounds()).Min.Y
		if math.Abs(short.Box.At(Point{X: float64(align)}).X-want) > 1e-9 || h.Origin != (Point{X: short.Box.Min.X, Y: short.Baseline}) ||
			math.Abs(short.Baseline-short.CapHeight-top) > 0.01 {
			t.Errorf("at %v the line is %+v, and its H at %v", align, short, h.Origin)
		}
	}
}

func TestGlyphsKnowTheirParts(t *testing.T) {
	block := set(t, Text{Runs: runs("ae\u0301 ", "a\n", "a", "!")})
	var got []Part
	for _, glyph := range block.Glyphs {
		got = append(got, glyph.Part)
	}
	want := []Part{
		{}, {Letter: 1}, {Run: 1, Letter: 2, Word: 1}, {Run: 2, Letter: 3, Word: 2, Line: 1}, {Run: 3, Letter: 4, Word: 2, Line: 1},
	}
	if !slices.Equal(got, want) || block.Glyphs[0].Path != block.Glyphs[2].Path || block.Words[2] != block.Lines[1].Box {
		t.Errorf("the parts are %v, and the words %v", got, block.Words)
	}
}

func TestLettersAndWordsInEachScript(t *testing.T) {
	for words, want := range map[string][2]int{
		"مرحبا بالعالم": {12, 2}, "ขอบคุณทุกท่าน": {10, 3}, "「東京」のカメラです": {10, 3}, "👩\u200d👩\u200d👧 🇯🇵!": {3, 2}, " \n": {},
	} {
		if block := set(t, Text{Runs: runs(words)}); len(block.Letters) != want[0] || len(block.Words) != want[1] {
			t.Errorf("%q has %d letters and %d words", words, len(block.Letters), len(block.Words))
		}
	}
}

func TestRunsAreKernedAndJoinedAsOne(t *testing.T) {
	for _, pieces := range [][]string{{"A", "V", "A"}, {"مر", "حب", "ا"}} {
		split := Text{Runs: runs(pieces...)}
		split.Runs[1].Underline = true
		if got, want := set(t, split), set(t, Text{Runs: runs(strings.Join(pieces, ""))}); got.Size != want.Size || len(got.Rules) != 1 {
			t.Errorf("%q takes %v and not %v, with the rules %v", pieces, got.Size, want.Size, got.Rules)
		}
	}
}

func TestArabicRunsLeftwardsAndTakesNoSpacing(t *testing.T) {
	requireFont(t, "Noto Sans Arabic")
	text := Text{Runs: runs("مرحبا")}
	plain := set(t, text)
	text.Runs[0].LetterSpacing = 0.5
	if spaced := set(t, text); spaced.Size != plain.Size || !plain.Lines[0].RightToLeft || plain.Letters[0].Max.X != plain.Size.X {
		t.Errorf("it takes %v and %v, with its letters at %v", plain.Size, spaced.Size, plain.Letters)
	}
	text.Runs[0].Text, text.MaxSize.X, text.MaxLines = "مرحبا بالعالم الجميل", 200, 1
	if cut := set(t, text); cut.Glyphs[0].Letter != len(cut.Letters)-1 || !cut.Truncated {
		t.Errorf("the ellipsis of %q is not at its left", linesOf(cut))
	}
}

func TestEmojiArePictures(t *testing.T) {
	requireFont(t, "Noto Color Emoji")
	block := set(t, Text{Runs: runs("a🎉🚀🎉")})
	party, rocket := block.Glyphs[1].Picture, block.Glyphs[2].Picture
	if file, _ := systemFonts.PNG(party.ID); len(file) == 0 || party.ID == rocket.ID || party != block.Glyphs[3].Picture {
		t.Errorf("the pictures are %v and %v", party, rocket)
	}
}

func TestAFamilyWithNoItalicIsSlantedAndRulesCrossIt(t *testing.T) {
	text := Text{Runs: runs("I")}
	upright := set(t, text).Ink
	text.Runs[0].Italic = true
	if lean := set(t, text).Ink.Max.X - upright.Max.X; math.Abs(lean-upright.Size().Y/4) > 0.01 {
		t.Errorf("it leans by %v px", lean)
	}
	text.Runs[0].Text, text.Runs[0].Underline, text.Runs[0].Strike = "on and on", true, true
	block := set(t, text)
	baseline := block.Lines[0].Baseline
	if len(block.Rules) != 2 || block.Rules[0].Box.Min.Y < baseline || block.Rules[1].Box.Max.Y > baseline ||
		math.Abs(block.Rules[0].Box.Size().X-block.Size.X) > 1e-9 || block.Ink.Max.Y != block.Rules[0].Box.Max.Y {
		t.Errorf("the rules are %v", block.Rules)
	}
}

func TestBadTextIsRefused(t *testing.T) {
	if _, err := systemFonts.Typeset(Text{Runs: runs(strings.Repeat("a", MaxLength), "b")}); !fault.Is(err, fault.InvalidArgument) {
		t.Errorf("a long text gives %v", err)
	}
	if err := systemFonts.Check(Typeface{Family: "Intre"}); !fault.Is(err, fault.NotFound) || !strings.Contains(err.Error(), `"Inter"`) {
		t.Errorf("a misspelt family gives %v", err)
	}
	if _, err := systemFonts.FileFamilies("fonts/LICENSE"); !fault.Is(err, fault.BadMedia) {
		t.Errorf("a file that is no font gives %v", err)
	}
}

func TestFamiliesAreListedWithTheirWeights(t *testing.T) {
	file, err := systemFonts.FileFamilies("fonts/Inter-Bold.otf")
	if builtIn := systemFonts.BuiltInFamilies(); err != nil || file[0].Name != BuiltIn || !slices.Equal(file[0].Weights, []Weight{Bold}) ||
		!slices.Equal(builtIn[0].Weights, []Weight{Regular, Bold}) {
		t.Errorf("a file has %+v, and built in are %+v: %v", file, builtIn, err)
	}
}

func FuzzTypeset(f *testing.F) {
	f.Add("office ", "שנת 24\nمرحبا", uint8(60), uint8(0b10110))
	f.Add("\u0301\n", "ขอบคุณ 안녕 👩\u200d👧 ", uint8(9), uint8(0b01001))
	f.Add("one two", "\x1cthree four", uint8(50), uint8(0b1000000))
	f.Add("", "", uint8(0), uint8(0))
	f.Fuzz(func(t *testing.T, first, second string, width, options uint8) {
		text := Text{
			Runs: runs(first, second), MaxSize: Point{X: float64(width)},
			MaxLines: int(options & 3), Balance: options&4 != 0, Shrink: options&8 != 0,
		}
		text.Runs[0].Size, text.Runs[1].Underline, text.Runs[1].LetterSpacing = float64(options>>5)*10, true, float64(options&16)/-64
		if len(first)+len(second) > 200 {
			return
		}
		block := set(t, text)
		if sum := block.Size.Length() + block.Ink.Size().Length(); math.IsNaN(sum) || math.IsInf(sum, 0) {
			t.Errorf("it takes %v, with ink in %v", block.Size, block.Ink)
		}
		for _, glyph := range block.Glyphs {
			if glyph.Letter >= len(block.Letters) || glyph.Word >= len(block.Words) || glyph.Line >= len(block.Lines) {
				t.Errorf("a glyph belongs to %+v", glyph.Part)
			}
		}
	})
}
