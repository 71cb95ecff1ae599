package model

import (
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

// TimecodeFormat is how both kinds of Final Cut XML say whether timecode is drop-frame.
func TimecodeFormat(drop bool) string {
	if drop {
		return "DF"
	}
	return "NDF"
}

// WithDropSeparator gives a timecode the last separator that says whether it is drop-frame.
func WithDropSeparator(label string, drop bool) string {
	last := strings.LastIndexAny(label, ":;.,")
	if last < 0 {
		return label
	}
	separator := ":"
	if drop {
		separator = ";"
	}
	return label[:last] + separator + label[last+1:]
}
