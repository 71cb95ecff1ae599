package interchange

import (
	"bytes"
	"slices"
)

// plainJSON checks the size of a document, and turns the Inf and NaN that OpenTimelineIO allows into null.
func (r *reading) plainJSON(text []byte) (plain []byte) {
	plain = make([]byte, 0, len(text))
	depth, objects, values, quoted := 0, 0, 0, false
	for i := 0; i < len(text) && r.err == nil; i++ {
		switch c := text[i]; {
		case quoted && c == '\\' && i+1 < len(text):
			plain, i = append(plain, c), i+1
		case c == '"':
			quoted = !quoted
		case quoted:
		case c == '{' || c == '[':
			depth, objects = depth+1, objects+1
			r.checkSize(objects, depth)
		case c == '}' || c == ']':
			depth--
		case c == ',':
			values++
			r.checkSize(values/4, depth)
		case c == 'I' || c == 'N' || c == '-':
			if n := slices.IndexFunc(notNumbers, func(word string) bool { return bytes.HasPrefix(text[i:], []byte(word)) }); n >= 0 {
				plain, i = append(plain, "null"...), i+len(notNumbers[n])-1
				continue
			}
		}
		plain = append(plain, text[i])
	}
	return plain
}

var notNumbers = []string{"Infinity", "-Infinity", "Inf", "-Inf", "NaN"}
