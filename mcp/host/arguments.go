package host

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"caskfilm/internal/fault"
	"caskfilm/internal/limit"
	"caskfilm/internal/naming"
)

// maxListItems is the most items in a list argument.
const maxListItems = 10_000

// argumentReader checks arguments against a schema, and mends what clients are known to get wrong:
// values that arrive as JSON inside strings, nulls for what was left out, and one item for a list of one.
type argumentReader struct {
	// dir is where relative paths start.
	dir string
}

func (r argumentReader) arguments(schema *Schema, raw []byte) (map[string]any, error) {
	if text := bytes.TrimSpace(raw); len(text) == 0 || string(text) == "null" {
		raw = []byte("{}")
	}
	mended, err := r.read(schema, json.RawMessage(raw), "")
	if err != nil {
		return nil, err
	}
	return mended.(map[string]any), nil
}

func (r argumentReader) read(schema *Schema, value any, name string) (any, error) {
	if schema.verbatim {
		return value, nil
	}
	if raw, isRaw := value.(json.RawMessage); isRaw {
		var err error
		if value, err = decodeLevel(raw); err != nil {
			return nil, fault.Invalid("the arguments are not usable JSON: %v", err)
		}
	}
	given := value
	if text, ok := value.(string); ok && schema.Type != "string" {
		value = unquote(text, schema)
	}
	switch v := value.(type) {
	case map[string]any:
		if schema.Type == "object" {
			return r.object(schema, v, name)
		}
	case []any:
		if schema.Type == "array" {
			return r.list(schema, v, name)
		}
	case string:
		if schema.Type == "string" {
			return r.text(schema, v, name)
		}
	case bool:
		if schema.Type == "boolean" {
			return v, nil
		}
	case float64:
		if schema.Type == "string" {
			return r.text(schema, strconv.FormatFloat(v, 'f', -1, 64), name)
		}
		if schema.Type == "number" || (schema.Type == "integer" && v == math.Trunc(v)) {
			return v, limit.Range{Min: schema.Minimum, Max: schema.Maximum}.CheckNumber(name, v)
		}
	}
	if schema.Type == "array" && value != nil {
		return r.list(schema, []any{value}, name)
	}
	shown, _ := json.Marshal(given)
	return nil, fault.Invalid("%s must be %s, not %.80s", cmp.Or(name, "the arguments"), nouns[schema.Type], shown)
}

var nouns = map[string]string{
	"object": "an object", "array": "a list", "string": "text",
	"boolean": "true or false", "number": "a number", "integer": "a whole number",
}

// unquote returns the JSON inside a string, or else the string.
func unquote(text string, schema *Schema) any {
	quoted := text
	if schema.Type == "boolean" {
		quoted = strings.ToLower(text)
	}
	value, err := decodeLevel([]byte(quoted))
	if err != nil {
		return text
	}
	if _, isList := value.([]any); schema.Type == "array" && !isList && schema.Items.Type == "string" {
		return text
	}
	return value
}

var separators = strings.NewReplacer("-", "_", " ", "_")

// respell turns the other usual spellings of names and choices into ours.
func respell(word string) string { return separators.Replace(limit.Respell(word)) }

func (r argumentReader) object(schema *Schema, given map[string]any, name string) (any, error) {
	if schema.Properties == nil {
		return given, nil
	}
	within := func(field string) string { return strings.TrimPrefix(name+"."+field, ".") }
	accepted := cmp.Or(strings.Join(schema.fields, ", "), "none")
	mended, gathered := map[string]any{}, map[string]any{}
	for _, field := range slices.Sorted(maps.Keys(given)) {
		value := given[field]
		if schema.Properties[field] == nil && schema.Properties[respell(field)] != nil {
			field = respell(field)
		}
		property, known := schema.Properties[field]
		switch {
		case !known && schema.gatherer == "":
			return nil, fault.Invalid("there is no field %.80q; the accepted fields are: %s", within(field), accepted)
		case value == nil, value == "" && known && property.Type != "string":
			continue
		case !known || property.gathered:
			gathered[field] = value
			continue
		}
		var err error
		if mended[field], err = r.read(property, value, within(field)); err != nil {
			return nil, err
		}
	}
	if len(gathered) > 0 {
		members, _ := mended[schema.gatherer].(map[string]any)
		maps.Copy(gathered, members)
		mended[schema.gatherer] = gathered
	}
	for _, field := range schema.Required {
		if value := mended[field]; value == nil || (value == "" && schema.Properties[field].path) {
			return nil, fault.Invalid("%s is required; the accepted fields are: %s", within(field), accepted)
		}
	}
	return mended, nil
}

func (r argumentReader) list(schema *Schema, items []any, name string) (any, error) {
	if err := limit.CheckList(name, len(items), maxListItems); err != nil {
		return nil, err
	}
	for i, item := range items {
		var err error
		where := fmt.Sprintf("%s[%d]", name, i)
		if item == "" {
			return nil, fault.Invalid("%s is empty", where)
		}
		if items[i], err = r.read(schema.Items, item, where); err != nil {
			return nil, err
		}
	}
	return items, nil
}

func (r argumentReader) text(schema *Schema, text, name string) (any, error) {
	if schema.Enum != nil {
		i := slices.IndexFunc(schema.Enum, func(value string) bool {
			return respell(strings.ToLower(value)) == respell(strings.ToLower(strings.TrimSpace(text)))
		})
		if i < 0 {
			return nil, fault.Invalid("%s cannot be %.80q; use one of: %s", name, text, strings.Join(schema.Enum, ", "))
		}
		return schema.Enum[i], nil
	}
	if err := limit.CheckText(name, text, schema.maxLength); err != nil {
		return nil, err
	}
	switch {
	case schema.path && text != "" && !strings.ContainsRune(text, 0):
		path, err := r.absolute(text)
		return naming.OnDisk(path), err
	case !limit.IsPrintable(text):
		return nil, fault.Invalid("%s contains a control character: %.80q", name, text)
	}
	return text, nil
}

func (r argumentReader) absolute(path string) (string, error) {
	if path == "~" || strings.HasPrefix(path, "~/") {
		user, err := os.UserHomeDir()
		return filepath.Join(user, path[1:]), err
	}
	if !filepath.IsAbs(path) {
		path = filepath.Join(r.dir, path)
	}
	return filepath.Abs(path)
}
