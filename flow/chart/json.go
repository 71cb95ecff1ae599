package chart

import (
	"encoding/json"
	"io"
	"slices"
	"strings"

	"caskfilm/internal/fault"
)

// maxDepth is that of {"series": [{"data": [{"x": 1}]}]}.
const maxDepth = 5

// element is a JSON value whose members keep their order.
type element struct {
	form form
	// text is a scalar's, and empty for null.
	text string
	// items are a list's or an object's, and keys name the latter.
	items []element
	keys  []string
}

type form uint8

const (
	words form = iota
	number
	list
	object
)

func decode(text string) (element, error) {
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	e, err := decodeElement(decoder, 0)
	if err != nil {
		return e, fault.Invalid("it is not usable JSON: %v", err)
	}
	if _, err := decoder.Token(); err != io.EOF {
		return e, fault.Invalid("there is more after its last bracket")
	}
	return e, nil
}

func decodeElement(decoder *json.Decoder, depth int) (e element, err error) {
	token, err := decoder.Token()
	switch token := token.(type) {
	case string:
		e.text = token
	case json.Number:
		e = element{form: number, text: token.String()}
	case bool:
		err = fault.Invalid("%v is neither a label nor a number", token)
	case json.Delim:
		if depth == maxDepth {
			return e, fault.Invalid("it is nested more than %d deep", maxDepth)
		}
		return decodeItems(decoder, token == '{', depth+1)
	}
	return e, err
}

func decodeItems(decoder *json.Decoder, keyed bool, depth int) (element, error) {
	e := element{form: list}
	if keyed {
		e.form = object
	}
	for decoder.More() {
		if keyed {
			key, err := decodeElement(decoder, depth)
			if err != nil {
				return e, err
			}
			e.keys = append(e.keys, key.text)
		}
		item, err := decodeElement(decoder, depth)
		if err != nil {
			return e, err
		}
		e.items = append(e.items, item)
	}
	_, err := decoder.Token()
	return e, err
}

// key returns the first of some names that an object has, as it is written there, or "".
func (e element) key(names ...string) string {
	for _, name := range names {
		if i := slices.IndexFunc(e.keys, func(key string) bool { return strings.EqualFold(key, name) }); i >= 0 {
			return e.keys[i]
		}
	}
	return ""
}

// member returns the first of some that an object has, or else null.
func (e element) member(names ...string) element {
	if key := e.key(names...); key != "" {
		return e.items[slices.Index(e.keys, key)]
	}
	return element{}
}

func (e element) isScalar() bool { return e.form == words || e.form == number }

// isWords reports whether it is a text that cannot be a value.
func (e element) isWords() bool { return e.form == words && !isBlank(e.text) && !isNumeral(e.text) }

func (e element) allAre(f form) bool {
	return len(e.items) > 0 && !slices.ContainsFunc(e.items, func(item element) bool { return item.form != f })
}
