package otio

import (
	"bytes"
	"slices"

	"caskfilm/film/interchange/model"
)

// sanitizeJSON checks the size of a document, and turns the Inf and NaN that OpenTimelineIO allows into null.
// One that has neither is not copied.
func sanitizeJSON(r *model.Reader, text []byte) (plain []byte) {
	var depth, objects, values, copied int
	quoted := false
	for i := 0; i < len(text) && r.Err == nil; i++ {
		switch c := text[i]; {
		case quoted && c == '\\':
			i++
		case c == '"':
			quoted = !quoted
		case quoted:
		case c == '{' || c == '[':
			depth++
			objects++
			r.CheckSize(objects, depth)
		case c == '}' || c == ']':
			depth--
		case c == ',':
			values++
			r.CheckSize(values/4, depth)
		case c == 'I' || c == 'N' || c == '-':
			if n := slices.IndexFunc(nonFiniteWords, func(word string) bool { return bytes.HasPrefix(text[i:], []byte(word)) }); n >= 0 {
				plain = append(append(plain, text[copied:i]...), "null"...)
				copied = i + len(nonFiniteWords[n])
				i = copied - 1
			}
		}
	}
	if plain == nil {
		return text
	}
	return append(plain, text[copied:]...)
}

var nonFiniteWords = []string{"Infinity", "-Infinity", "Inf", "-Inf", "NaN"}
