package speech

import (
	"strings"
	"unicode"
)

// isEmoji holds for pictographs, and for what joins and modifies them. Signs that are read aloud, such as ° and №, come before them.
func isEmoji(r rune) bool {
	const firstPictograph, joiner, asEmoji = '\u2190', '\u200d', '\ufe0f'
	const firstTag, lastTag = '\U000e0020', '\U000e007f'
	return r >= firstPictograph && unicode.In(r, unicode.So, unicode.Sk) || r == joiner || r == asEmoji || firstTag <= r && r <= lastTag
}

// TrimEmoji takes emoji off the ends of a word, with the spaces beside them.
func TrimEmoji(text string) string {
	return strings.TrimFunc(text, func(r rune) bool { return r == ' ' || isEmoji(r) })
}

// attachEmoji makes each emoji part of the word before it, or at the start of the one after, since nobody says it.
func attachEmoji(tokens []Token) (attached []Token) {
	for from, to := 0, 1; from < len(tokens); from, to = to, to+1 {
		for hasWord := !tokens[from].onlyEmoji(); to < len(tokens) && (!hasWord || tokens[to].onlyEmoji()); to++ {
			hasWord = hasWord || !tokens[to].onlyEmoji()
		}
		attached = append(attached, Token{Text: Join(tokens[from:to]), NoSpaceBefore: tokens[from].NoSpaceBefore})
	}
	return attached
}

func (t Token) onlyEmoji() bool { return strings.ContainsFunc(t.Text, isEmoji) && t.Plain() == "" }
