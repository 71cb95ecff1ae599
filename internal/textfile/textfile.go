// Package textfile turns people's files into text.
package textfile

import (
	"io"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Read decodes text as its byte-order mark says, and otherwise as UTF-8. Anything else is an error.
func Read(r io.Reader) (string, error) {
	text, err := io.ReadAll(transform.NewReader(r, unicode.BOMOverride(encoding.UTF8Validator)))
	return string(text), err
}
