package speech

import (
	"strings"
	"testing"

	"golang.org/x/text/unicode/norm"
)

func TestWritingWithoutSpacesIsDividedIntoWords(t *testing.T) {
	for _, want := range []string{
		"ขอบคุณ|ทุก|ท่าน|ที่|ติดตาม|รายการ|ของ|เรา",
		"เด็กๆ|ซื้อ|iPhone|ราคา|500|บาท",
		"ຂອບໃຈ|ທຸກ|ທ່ານ|ທີ່|ຕິດຕາມ|ລາຍການ",
		"សូម|អរគុណ\u200b|ដែល|បាន|ទស្សនា|កម្មវិធី|របស់|យើង។",
		"ကျွန်တော်|တို့|အစီအစဉ်|ကို|ကြည့်ရှု|ပေး|တဲ့|အတွက်|ကျေးဇူးတင်|ပါ|တယ်။",
	} {
		var got []string
		for _, token := range Tokenise(strings.ReplaceAll(want, "|", "")) {
			got = append(got, token.Text)
		}
		if strings.Join(got, "|") != want {
			t.Errorf("got  %s\nwant %s", strings.Join(got, "|"), want)
		}
	}
}

func FuzzTokenise(f *testing.F) {
	f.Add("เด็กๆ ซื้อiPhone 「東京」へ။ပါတယ် mot !")
	f.Fuzz(func(t *testing.T, text string) {
		visible := func(text string) string {
			return strings.Map(func(r rune) rune {
				if r <= ' ' || r >= 0x7f && r <= 0xa0 || strings.TrimSpace(string(r)) == "" {
					return -1
				}
				return r
			}, text)
		}
		text = norm.NFC.String(strings.ToValidUTF8(text, ""))
		if got := Join(Tokenise(text)); visible(got) != visible(text) {
			t.Errorf("%q becomes %q", text, got)
		}
	})
}

func TestAnEmojiBelongsToAWord(t *testing.T) {
	for text, want := range map[string]string{
		"We did it! 🎉 👍🏽 Next": "We|did|it! 🎉 👍🏽|Next", "🔥 Hot, 20 ° ❤️": "🔥 Hot,|20|° ❤️", "好🎉的": "好🎉|的", "🎉": "🎉",
	} {
		var got []string
		for _, token := range Tokenise(text) {
			got = append(got, token.Text)
		}
		if strings.Join(got, "|") != want {
			t.Errorf("got %q, want %s", got, want)
		}
	}
	if word := (Token{Text: "it! 🎉"}); word.Plain() != "it" || !word.EndsSentence() {
		t.Error("the emoji hides its word")
	}
}
