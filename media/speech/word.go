// Package speech is spoken words, their writing and their language.
package speech

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rivo/uniseg"
	"golang.org/x/text/unicode/norm"

	"caskfilm/internal/id"
	"caskfilm/media/mediatime"
)

// Word is a spoken word with its punctuation. In Chinese it is a character, and in Japanese a short phrase.
type Word struct {
	ID id.Word `json:"id"`
	Token
	mediatime.Range
	// Uncertainty is from 0, for certain or unknown, to 100.
	Uncertainty uint8 `json:"doubt,omitempty" min:"0" max:"100"`
	// Attenuation is how many dB it lies under its recording's loud speech.
	// It tells a microphone's own speaker from one that it overhears.
	Attenuation uint8 `json:"faint,omitempty" min:"0" max:"255"`
	// Uncaptioned words are in the script only.
	Uncaptioned bool `json:"uncaptioned,omitempty"`
}

// Middle decides which side of a cut a word is on.
func (w Word) Middle() mediatime.Ticks { return (w.Start + w.End) / 2 }

// Token is a word's writing.
type Token struct {
	Text string `json:"text"`
	// NoSpaceBefore means that no space comes before it.
	NoSpaceBefore bool `json:"glued,omitempty"`
}

// Written returns the token, so that a generic function can take any type that embeds one.
func (t Token) Written() Token { return t }

// Join writes words as running text.
func Join[W interface{ Written() Token }](words []W) string {
	var text strings.Builder
	for i, word := range words {
		if i > 0 && !word.Written().NoSpaceBefore {
			text.WriteByte(' ')
		}
		text.WriteString(word.Written().Text)
	}
	return text.String()
}

// Plain is the word as it is compared: without case, punctuation or emoji.
func (t Token) Plain() string {
	return strings.Map(func(r rune) rune {
		if unicode.IsPunct(r) || unicode.IsSpace(r) || r == '\u200b' || isEmoji(r) {
			return -1
		}
		return unicode.ToLower(r)
	}, t.Text)
}

// Tokenise divides text into words. A space that does not break, or is before French punctuation or an emoji, stays inside its word.
func Tokenise(text string) (tokens []Token) {
	separates := func(r rune) bool { return r != '\u00a0' && unicode.IsSpace(r) || unicode.IsControl(r) }
	for _, field := range strings.FieldsFunc(norm.NFC.String(text), separates) {
		if last := len(tokens) - 1; last >= 0 && strings.Trim(field, "!?:;»") == "" {
			tokens[last].Text += " " + field
			continue
		}
		for i, part := range unspacedWords(field) {
			tokens = append(tokens, Token{Text: part, NoSpaceBefore: i > 0})
		}
	}
	return attachEmoji(tokens)
}

// NormaliseSpaces makes plain the no-break spaces that web pages and word processors leave between words.
// Those inside a number, and beside French punctuation, are meant.
func NormaliseSpaces(text string) string {
	var plain strings.Builder
	for {
		before, after, found := strings.Cut(text, "\u00a0")
		plain.WriteString(before)
		if !found {
			return plain.String()
		}
		last, _ := utf8.DecodeLastRuneInString(before)
		next, _ := utf8.DecodeRuneInString(after)
		text = after
		if unicode.IsDigit(last) && unicode.IsDigit(next) || last == '«' || strings.ContainsRune("!?:;»%", next) {
			plain.WriteString("\u00a0")
		} else {
			plain.WriteByte(' ')
		}
	}
}

// Unspaced reports whether a character is of a script that is written without spaces.
func Unspaced(r rune) bool { return hanOrKana(r) || dictionaryOf(r) != nil }

func hanOrKana(r rune) bool { return unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana) }

// unspacedWords divides text that has no spaces.
func unspacedWords(field string) (words []string) {
	if !strings.ContainsFunc(field, Unspaced) {
		return []string{field}
	}
	letters, from := []rune(field), 0
	for _, to := range append(WordStarts(letters), len(letters)) {
		words = append(words, splitCJK(string(letters[from:to]))...)
		from = to
	}
	return words
}

// splitCJK divides Chinese where Unicode lets a line break.
// Japanese is divided only where kana give way to the next word, so that none is cut in two.
func splitCJK(field string) (parts []string) {
	const maxPhrase = 9 // characters
	if !strings.ContainsFunc(field, hanOrKana) {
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
			punctuated := unicode.IsPunct(before) || unicode.IsPunct(next)
			opens := unicode.Is(unicode.Po, before) || !hiragana(next) && (hiragana(before) || punctuated)
			if !opens && utf8.RuneCountInString(parts[last]) < maxPhrase {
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
		end := span.Start + span.Length().Scaled(passed, total)
		words = append(words, Word{Token: token, Range: mediatime.Range{Start: start, End: end}})
	}
	return words
}
