package draw

import (
	"math"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/go-text/typesetting/fontscan"

	"caskfilm/media/speech"
)

var machine = &Fonts{}

func TestMain(m *testing.M) {
	machine.Index, _ = os.MkdirTemp("", "fonts")
	defer os.RemoveAll(machine.Index)
	m.Run()
}

func needs(t *testing.T, family string) {
	if _, err := machine.find(Typeface{Family: family}); err != nil {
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

func TestEachLanguageHasItsOwnGlyphs(t *testing.T) {
	needs(t, "Noto Sans CJK SC")
	for stated, region := range map[speech.Language]string{"zh": "SC", "zh-TW": "TC", "ja": "JP", "ko": "KR"} {
		got := set(t, Text{Words: "直角骨。", Typeface: Typeface{Language: stated}})
		if want := set(t, Text{Words: "直角骨。", Typeface: Typeface{Family: "Noto Sans CJK " + region}}); !reflect.DeepEqual(got.Glyphs,
			want.Glyphs) {
			t.Errorf("%s is not set in the %s font", stated, region)
		}
	}
}

func TestEmojiFollowTheirSelectors(t *testing.T) {
	needs(t, "Noto Color Emoji")
	for words, want := range map[string]int{
		"I ❤\ufe0f it": 1, "I ❤\ufe0e it": 0, "🎉 ☎\ufe0e": 1, "1\ufe0f\u20e3 1": 1, "©\ufe0f ©": 1, "⚡": 1, "👩\u200d👩\u200d👧": 1,
		"🇯🇵": 1, "☝🏽": 1,
	} {
		block := set(t, Text{Words: words})
		if got := len(slices.DeleteFunc(block.Glyphs, func(g Glyph) bool { return g.PNG == nil })); got != want || block.Missing != nil {
			t.Errorf("%+q has %d pictures, and lacks %q", words, got, block.Missing)
		}
	}
	space := func(before string) float64 {
		return set(t, Text{Words: before + " H"}).Size.X - set(t, Text{Words: before + "H"}).Size.X
	}
	if math.Abs(space("🎉")-space("H")) > 0.5 {
		t.Errorf("a space is %.1f px after an emoji, and %.1f after a letter", space("🎉"), space("H"))
	}
}

func TestAnEmojiFontThatIsChosenGivesOnlyItsEmoji(t *testing.T) {
	needs(t, "Noto Color Emoji")
	const words = "🎉 2027 #1"
	got := set(t, Text{Words: words, Typeface: Typeface{Family: "Noto Color Emoji"}})
	if !reflect.DeepEqual(got, set(t, Text{Words: words})) {
		t.Errorf("its digits or spaces are used, and the text is %.0f px wide", got.Size.X)
	}
}

func TestOnlyTheSpaceThatEndsALineIsLost(t *testing.T) {
	const first, second = "in שנת חדשה טובה", "מאוד 24 טובה"
	width := func(words string) float64 { return set(t, Text{Words: words}).Size.X }
	block := set(t, Text{Words: first + " " + second, Room: Point{X: width(first) + 20}, Ragged: true})
	for i, words := range []string{first, second} {
		if got := block.Lines[i].Size().X; math.Abs(got-width(words)) > 1 {
			t.Errorf("%q is %.1f px wide as a line, and %.1f alone", words, got, width(words))
		}
	}
}

func TestAFontOfBoxesIsNoStandIn(t *testing.T) {
	var everything fontscan.RuneSet
	everything.Add('ก')
	for family, want := range map[string]bool{".lastresort": false, "thonburi": true} {
		if _, suits := standIn(fontscan.Footprint{Family: family, Runes: everything}, 'ก', either, ""); suits != want {
			t.Errorf("%s suits: %v", family, suits)
		}
	}
}

func TestLinesBreakBetweenWords(t *testing.T) {
	for _, marked := range []string{
		"ขอบคุณ|ทุก|ท่าน|ที่|ติดตาม|รายการ|ของ|เรา", "ຂອບໃຈ|ທຸກ|ທ່ານ|ທີ່|ຕິດຕາມ|ລາຍການ", "안녕하십니까 |여러분 |반갑습니다",
	} {
		words := strings.ReplaceAll(marked, "|", "")
		whole := set(t, Text{Words: words})
		block := set(t, Text{Words: words, Room: Point{X: 0.6 * whole.Size.X}})
		if len(block.Lines) < 2 || block.Em != 40 {
			t.Fatalf("%s takes %d lines at %v px", words, len(block.Lines), block.Em)
		}
		below := slices.IndexFunc(block.Glyphs, func(g Glyph) bool {
			return len(g.Path) > 0 && g.Path[0][0].Y > block.Lines[1].Min.Y+block.Em/4
		})
		if rest := string([]rune(words)[block.Glyphs[below].At:]); !slices.ContainsFunc(strings.Split(marked, "|"), func(word string) bool {
			return strings.HasPrefix(rest, word)
		}) {
			t.Errorf("%s is broken before %s", words, rest)
		}
	}
}

func TestTextOfNothingVisibleCanBeSet(t *testing.T) {
	for _, words := range []string{"\u200b", "\u00ad", "a\n\u2060\nb", "\ufe0f", "\u200f \u200d", "\x01"} {
		if block := set(t, Text{Words: words, Room: Point{X: 100}}); block.Missing != nil ||
			math.IsNaN(block.Art(Ink{Colour: White}, Point{}).Bounds().Size().X) {
			t.Errorf("%+q gives %+v", words, block)
		}
	}
}

func TestBurmeseLinesDoNotTouch(t *testing.T) {
	needs(t, "Noto Sans Myanmar")
	const line = "ကျွန်တော်တို့"
	height := set(t, Text{Words: line}).Art(Ink{Colour: White}, Point{}).Bounds().Size().Y
	if two := set(t, Text{Words: line + "\n" + line}); two.Lines[1].Min.Y < height {
		t.Errorf("lines %.0f px tall are %.0f px apart", height, two.Lines[1].Min.Y)
	}
}
