package testkit

import (
	"regexp"
	"strings"
)

var bareKey = regexp.MustCompile(`([{,]\s*)(\w+):`)

// LooseJSON makes JSON of a test's shorthand for it, in which keys have no quotes and texts have single ones.
func LooseJSON(text string) string {
	return strings.ReplaceAll(bareKey.ReplaceAllString(text, `$1"$2":`), "'", `"`)
}
