package model

import (
	"cmp"
	"strings"
	"unicode"
)

// OneLine keeps a user's text from starting a line of its own.
func OneLine(text string) string {
	return strings.Map(func(c rune) rune {
		if unicode.IsControl(c) || unicode.In(c, unicode.Zl, unicode.Zp) {
			return ' '
		}
		return c
	}, text)
}

// When returns a value, or else nothing, which leaves an attribute out.
func When(wanted bool, value string) string {
	if wanted {
		return value
	}
	return ""
}

func TimecodeFormat(drop bool) string { return cmp.Or(When(drop, "DF"), "NDF") }

// WithDropSeparator gives a timecode the last separator that says whether it is drop-frame.
func WithDropSeparator(label string, drop bool) string {
	if last := strings.LastIndexAny(label, ":;.,"); last >= 0 {
		return label[:last] + cmp.Or(When(drop, ";"), ":") + label[last+1:]
	}
	return label
}
