package limit

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"caskfilm/internal/fault"
)

// CheckText refuses a text of too many characters.
func CheckText(name, text string, maxLength int) error {
	if length := utf8.RuneCountInString(text); length > maxLength {
		return fault.New(fault.OutOfRange, "%s has %d characters; the limit is %d", name, length, maxLength)
	}
	return nil
}

// Printable returns a text without the control characters that would act on a terminal. Tabs and line breaks stay.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && !unicode.IsSpace(r) {
			return -1
		}
		return r
	}, text)
}

// IsPrintable reports whether a text has no such character.
func IsPrintable(text string) bool { return Printable(text) == text }

var spellings = strings.NewReplacer("color", "colour", "center", "centre")

// Respell turns the American spelling of a field's name or of a choice into ours.
func Respell(word string) string { return spellings.Replace(word) }
