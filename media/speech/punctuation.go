package speech

import (
	"slices"
	"strings"
	"unicode/utf8"
)

const closingMarks = `"'”’)]»」』） `

// abbreviations end in a full stop that ends no sentence.
var abbreviations = strings.Fields("mr. mrs. ms. dr. prof. st. vs. e.g. i.e.")

func (t Token) endsIn(marks string) bool {
	last, _ := utf8.DecodeLastRuneInString(strings.TrimRight(TrimEmoji(t.Text), closingMarks))
	return strings.ContainsRune(marks, last)
}

// EndsSentence reports whether the word has a full stop, or the like in any script.
func (t Token) EndsSentence() bool {
	initial := utf8.RuneCountInString(t.Text) == 2 && t.Text != "I." && strings.HasSuffix(t.Text, ".") && t.Text != strings.ToLower(t.Text)
	return t.endsIn(".!?…。！？؟।॥។៕။") && !initial && !slices.Contains(abbreviations, strings.ToLower(t.Text))
}

// EndsClause reports whether the word ends in a comma or the like.
func (t Token) EndsClause() bool { return t.endsIn(",;:—–、，；：،؛၊៖") }
