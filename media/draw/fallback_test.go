package draw

import (
	"math"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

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

func TestEachLanguageHasItsOwnGlyphs(t *testing.T) {
	requireFont(t, "Noto Sans CJK SC")
	for stated, region := range map[speech.Language]string{"zh": "SC", "zh-TW": "TC", "ja": "JP", "ko": "KR"} {
		got := set(t, Text{Content: "直角骨。", Typeface: Typeface{Language: stated}})
		if want := set(t, Text{Content: "直角骨。", Typeface: Typeface{Family: "Noto Sans CJK " + region}}); !reflect.DeepEqual(got.Glyphs,
			want.Glyphs) {
			t.Errorf("%s is not set in the %s font", stated, region)
		}
	}
}

func TestEmojiFollowTheirSelectors(t *testing.T) {
	requireFont(t, "Noto Color Emoji")
	for words, want := range map[string]int{
		"I ❤\ufe0f it": 1, "I ❤\ufe0e it": 0, "🎉 ☎\ufe0e": 1, "1\ufe0f\u20e3 1": 1, "©\ufe0f ©": 1, "⚡": 1, "👩\u200d👩\u200d👧": 1,
		"🇯🇵": 1, "☝🏽": 1,
	} {
		block := set(t, Text{Content: words})
		if got := len(slices.DeleteFunc(block.Glyphs, func(g Glyph) bool { return g.PNG == nil })); got != want || block.Missing != nil {
			t.Errorf("%+q has %d pictures, and lacks %q", words, got, block.Missing)
		}
	}
	space := func(before string) float64 {
		return set(t, Text{Content: before + " H"}).Size.X - set(t, Text{Content: before + "H"}).Size.X
	}
	if math.Abs(space("🎉")-space("H")) > 0.5 {
		t.Errorf("a space is %.1f px after an emoji, and %.1f after a letter", space("🎉"), space("H"))
	}
}

func TestAnEmojiFontThatIsChosenGivesOnlyItsEmoji(t *testing.T) {
	requireFont(t, "Noto Color Emoji")
	const words = "🎉 2027 #1"
	got := set(t, Text{Content: words, Typeface: Typeface{Family: "Noto Color Emoji"}})
	if !reflect.DeepEqual(got, set(t, Text{Content: words})) {
		t.Errorf("its digits or spaces are used, and the text is %.0f px wide", got.Size.X)
	}
}

func TestOnlyTheSpaceThatEndsALineIsLost(t *testing.T) {
	const first, second = "in שנת חדשה טובה", "מאוד 24 טובה"
	width := func(words string) float64 { return set(t, Text{Content: words}).Size.X }
	block := set(t, Text{Content: first + " " + second, MaxSize: Point{X: width(first) + 20}, Ragged: true})
	for i, words := range []string{first, second} {
		if got := block.Lines[i].Size().X; math.Abs(got-width(words)) > 1 {
			t.Errorf("%q is %.1f px wide as a line, and %.1f alone", words, got, width(words))
		}
	}
}

func TestLinesBreakBetweenWords(t *testing.T) {
	for _, marked := range []string{
		"ขอบคุณ|ทุก|ท่าน|ที่|ติดตาม|รายการ|ของ|เรา", "ຂອບໃຈ|ທຸກ|ທ່ານ|ທີ່|ຕິດຕາມ|ລາຍການ", "안녕하십니까 |여러분 |반갑습니다",
	} {
		words := strings.ReplaceAll(marked, "|", "")
		whole := set(t, Text{Content: words})
		block := set(t, Text{Content: words, MaxSize: Point{X: 0.6 * whole.Size.X}})
		if len(block.Lines) < 2 || block.FontSize != 40 {
			t.Fatalf("%s takes %d lines at %v px", words, len(block.Lines), block.FontSize)
		}
		below := slices.IndexFunc(block.Glyphs, func(g Glyph) bool {
			return len(g.Path) > 0 && g.Path[0][0].Y > block.Lines[1].Min.Y+block.FontSize/4
		})
		rest := string([]rune(words)[block.Glyphs[below].Index:])
		if !slices.ContainsFunc(strings.Split(marked, "|"), func(word string) bool {
			return strings.HasPrefix(rest, word)
		}) {
			t.Errorf("%s is broken before %s", words, rest)
		}
	}
}

func TestTextOfNothingVisibleCanBeSet(t *testing.T) {
	for _, words := range []string{"\u200b", "\u00ad", "a\n\u2060\nb", "\ufe0f", "\u200f \u200d", "\x01"} {
		if block := set(t, Text{Content: words, MaxSize: Point{X: 100}}); block.Missing != nil ||
			math.IsNaN(block.Shapes(TextPaint{Colour: White}, Point{}).Bounds().Size().X) {
			t.Errorf("%+q gives %+v", words, block)
		}
	}
}

func TestBurmeseLinesDoNotTouch(t *testing.T) {
	requireFont(t, "Noto Sans Myanmar")
	const line = "ကျွန်တော်တို့"
	height := set(t, Text{Content: line}).Shapes(TextPaint{Colour: White}, Point{}).Bounds().Size().Y
	if two := set(t, Text{Content: line + "\n" + line}); two.Lines[1].Min.Y < height {
		t.Errorf("lines %.0f px tall are %.0f px apart", height, two.Lines[1].Min.Y)
	}
}
