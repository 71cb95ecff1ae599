package syntax

import "strings"

// SplitList divides a text at the separators that are outside brackets.
func SplitList(text, separators string) (items []string) {
	depth, start := 0, 0
	for i := 0; i <= len(text); i++ {
		switch {
		case i == len(text) || depth == 0 && strings.IndexByte(separators, text[i]) >= 0:
			if item := strings.TrimSpace(text[start:i]); item != "" {
				items = append(items, item)
			}
			start = i + 1
		case text[i] == '(':
			depth++
		case text[i] == ')':
			depth--
		}
	}
	return items
}

// CutFunction reads name(arguments) from the start of a text.
func CutFunction(text string) (name, arguments, rest string, ok bool) {
	name, after, opened := strings.Cut(strings.TrimLeft(text, Separators), "(")
	for i, depth := 0, 1; opened && i < len(after); i++ {
		if after[i] == '(' {
			depth++
		} else if after[i] == ')' {
			depth--
		}
		if depth == 0 {
			return strings.TrimSpace(name), strings.TrimSpace(after[:i]), strings.TrimSpace(after[i+1:]), true
		}
	}
	return "", "", text, false
}

// CutURL reads url(address) from the start of a text.
func CutURL(text string) (address, rest string, ok bool) {
	name, address, rest, ok := CutFunction(text)
	return strings.Trim(address, `"'`), rest, ok && strings.EqualFold(name, "url")
}
