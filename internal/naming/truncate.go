package naming

import (
	"strings"

	"github.com/rivo/uniseg"
)

// Truncate puts a text on one line of at most so many characters.
func Truncate(text string, limit int) string {
	text = strings.Join(strings.Fields(text), " ")
	count := 0
	for letters := uniseg.NewGraphemes(text); letters.Next(); {
		count += len(letters.Runes())
		if count > limit {
			end, _ := letters.Positions()
			return text[:end] + "…"
		}
	}
	return text
}
