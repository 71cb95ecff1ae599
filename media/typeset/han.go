package typeset

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/traditionalchinese"
	"golang.org/x/text/language"

	"caskfilm/media/speech"
)

// A Chinese character has one code, but is drawn differently in each of these languages, and so is the punctuation beside it.
const (
	simplified  speech.Language = "zh-Hans"
	traditional speech.Language = "zh-Hant"
	hongKong    speech.Language = "zh-Hant-HK"
	japan       speech.Language = "ja"
	korea       speech.Language = "ko"
)

// hanFamilies are parts of the names of the fonts that are made for each.
var hanFamilies = map[speech.Language][]string{
	simplified:  strings.Fields("cjksc sanssc serifsc sanscn pingfangsc heitisc sansgb yahei simhei wenquanyi"),
	traditional: strings.Fields("cjktc sanstc seriftc sanstw pingfangtc heititc jhenghei"),
	hongKong:    strings.Fields("cjkhk sanshk serifhk sanshc pingfanghk"),
	japan:       strings.Fields("cjkjp sansjp serifjp hiraginosans hiraginokaku yugothic meiryo ipa takao vlgothic"),
	korea:       strings.Fields("cjkkr sanskr serifkr applesdgothic malgun nanum"),
}

func isFamilyFor(written speech.Language, family string) bool {
	has := func(part string) bool { return strings.Contains(family, part) }
	return slices.ContainsFunc(hanFamilies[written], has) && !(written == japan && has("sansgb"))
}

// LanguageOf returns the language to set a text in: the one that is stated, unless that leaves the form of its Chinese characters open.
func LanguageOf(text string, stated speech.Language) speech.Language {
	tag := language.Make(string(stated))
	script, _ := tag.Script()
	region, _ := tag.Region()
	has := func(scripts ...*unicode.RangeTable) bool {
		return strings.ContainsFunc(text, func(r rune) bool { return unicode.In(r, scripts...) })
	}
	switch {
	case stated == "", stated == "zh": // recognisers say no more than that for either kind
	case script.String() == "Hant" && (region.String() == "HK" || region.String() == "MO"):
		return hongKong
	case script.String() == "Hant":
		return traditional
	case script.String() == "Hans":
		return simplified
	case stated.Base() == "ja", stated.Base() == "ko":
		return speech.Language(stated.Base())
	}
	switch {
	case stated != "zh" && has(unicode.Hiragana, unicode.Katakana):
		return japan
	case stated != "zh" && has(unicode.Hangul):
		return korea
	case stated != "zh" && !has(unicode.Han):
		return stated
	}
	likeliest, most := simplified, 0
	for _, set := range nationalHanSets {
		if count := set.count(text); count > most && (stated != "zh" || set.language != japan) {
			likeliest, most = set.language, count
		}
	}
	return likeliest
}

// hanSet is the characters that a language's national standard has. They are the two-byte codes of an encoding, between some bounds.
type hanSet struct {
	language               speech.Language
	encoding               encoding.Encoding
	first, last, minSecond byte
}

var nationalHanSets = []hanSet{
	{language: simplified, encoding: simplifiedchinese.GBK, first: 0xb0, last: 0xf7, minSecond: 0xa1}, // GB 2312
	{language: traditional, encoding: traditionalchinese.Big5, first: 0xa4, last: 0xf9, minSecond: 0x40},
	{language: japan, encoding: japanese.EUCJP, first: 0xb0, last: 0xf4, minSecond: 0xa1}, // JIS X 0208
}

func (s hanSet) count(text string) (count int) {
	encoder := s.encoding.NewEncoder()
	for _, r := range text {
		if !unicode.Is(unicode.Han, r) {
			continue
		}
		if code, _ := encoder.String(string(r)); len(code) == 2 && code[0] >= s.first && code[0] <= s.last && code[1] >= s.minSecond {
			count++
		}
	}
	return count
}
