// Package captions is what is said and how it is shown. It does no I/O.
//
// Words are stored once, on their asset and in its time. The script and the captions are their projection
// through the clips, so no edit needs caption code, and captions cannot go stale.
package captions

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rivo/uniseg"
	"golang.org/x/text/language"
	"golang.org/x/text/language/display"
	"golang.org/x/text/unicode/norm"

	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/internal/mediatime"
)

// Transcript says where an asset's lines came from.
type Transcript struct {
	Asset    id.Asset `json:"asset"`
	Language Language `json:"language,omitempty"`
	// Source is the recogniser, or the name of the file that was imported.
	Source string `json:"source"`
	// Caveat says what not to trust in it.
	Caveat string `json:"caveat,omitempty"`
}

// Line is about a sentence. It is the unit of storage, so a correction writes little.
type Line struct {
	ID      id.Line  `json:"id"`
	Asset   id.Asset `json:"asset"`
	Speaker string   `json:"speaker,omitempty"`
	Words   []Word   `json:"words"`
}

// Word is one with its punctuation. In writing without spaces it is a character or a short phrase.
type Word struct {
	ID id.Word `json:"id"`
	Token
	mediatime.Range
	// Doubt is from 0, for certain or unknown, to 100.
	Doubt uint8 `json:"doubt,omitempty"`
	// Faint is how many dB it lies under its recording's loud speech. It tells a microphone's own speaker from one that it overhears.
	Faint uint8 `json:"faint,omitempty"`
	// Uncaptioned words are in the script only.
	Uncaptioned bool `json:"uncaptioned,omitempty"`
}

// Middle decides which side of a cut a word is on.
func (w Word) Middle() mediatime.Ticks { return (w.Start + w.End) / 2 }

// Token is a word's writing.
type Token struct {
	Text string `json:"text"`
	// Glued means that no space comes before it.
	Glued bool `json:"glued,omitempty"`
}

// Written gives tokens a part in functions over all that holds one.
func (t Token) Written() Token { return t }

// Join writes words as running text.
func Join[W interface{ Written() Token }](words []W) string {
	var text strings.Builder
	for i, word := range words {
		if i > 0 && !word.Written().Glued {
			text.WriteByte(' ')
		}
		text.WriteString(word.Written().Text)
	}
	return text.String()
}

// Plain is the word as it is compared: without case or punctuation.
func (t Token) Plain() string {
	return strings.Map(func(r rune) rune {
		if unicode.IsPunct(r) || unicode.IsSpace(r) {
			return -1
		}
		return unicode.ToLower(r)
	}, t.Text)
}

// Tokenise divides text into words. A space that does not break, and one before French punctuation, stays inside its word.
func Tokenise(text string) (tokens []Token) {
	for _, field := range strings.FieldsFunc(norm.NFC.String(text), func(r rune) bool { return r != '\u00a0' && unicode.IsSpace(r) || unicode.IsControl(r) }) {
		if last := len(tokens) - 1; last >= 0 && strings.Trim(field, "!?:;»") == "" {
			tokens[last].Text += " " + field
			continue
		}
		for i, part := range phrases(field) {
			tokens = append(tokens, Token{part, i > 0})
		}
	}
	return tokens
}

func unspaced(r rune) bool { return unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana) }

// phrases divides Chinese where Unicode lets a line break. Japanese is divided only where kana give way to the next word, so that none is cut in two.
func phrases(field string) (parts []string) {
	const longest = 9 // characters
	if !strings.ContainsFunc(field, unspaced) {
		return []string{field}
	}
	hiragana := func(r rune) bool { return unicode.Is(unicode.Hiragana, r) }
	japanese := strings.ContainsFunc(field, func(r rune) bool { return unicode.In(r, unicode.Hiragana, unicode.Katakana) })
	for state := -1; field != ""; {
		var part string
		part, field, _, state = uniseg.FirstLineSegmentInString(field, state)
		if last := len(parts) - 1; japanese && last >= 0 {
			before, _ := utf8.DecodeLastRuneInString(parts[last])
			next, _ := utf8.DecodeRuneInString(part)
			if opens := unicode.Is(unicode.Po, before) || !hiragana(next) && (hiragana(before) || unicode.IsPunct(before) || unicode.IsPunct(next)); !opens && utf8.RuneCountInString(parts[last]) < longest {
				parts[last] += part
				continue
			}
		}
		parts = append(parts, part)
	}
	return parts
}

// Spread gives each token a share of a span by its length, for text that has no times of its own.
func Spread(tokens []Token, span mediatime.Range) (words []Word) {
	weight := func(t Token) mediatime.Ticks { return mediatime.Ticks(uniseg.StringWidth(t.Text) + 1) }
	var total, passed mediatime.Ticks
	for _, token := range tokens {
		total += weight(token)
	}
	for _, token := range tokens {
		start := span.Start + span.Length().Scaled(passed, total)
		passed += weight(token)
		words = append(words, Word{Token: token, Range: mediatime.Range{Start: start, End: span.Start + span.Length().Scaled(passed, total)}})
	}
	return words
}

// Language is a BCP 47 tag, like en or pt-BR. It is empty where it is not known.
type Language string

// ParseLanguage takes a tag, or a language's English name.
func ParseLanguage(text string) (Language, error) {
	if text = strings.TrimSpace(text); text == "" || strings.EqualFold(text, "auto") {
		return "", nil
	}
	if tag, err := language.Parse(text); err == nil && tag != language.Und {
		return Language(tag.String()), nil
	}
	for _, base := range language.Supported.BaseLanguages() {
		if strings.EqualFold(display.English.Languages().Name(base), text) {
			return Language(base.String()), nil
		}
	}
	return "", fault.New(fault.InvalidArgument, `%.40q is not a language; give a code like "en", "ja" or "pt-BR"`, text)
}

// Base is the language without its region or script.
func (l Language) Base() string {
	base, _, _ := strings.Cut(string(l), "-")
	return base
}

// ISO3 is the three-letter code that containers use.
func (l Language) ISO3() string {
	base, _ := language.ParseBase(l.Base())
	return base.ISO3()
}
