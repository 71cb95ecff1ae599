package documents

import (
	"bytes"
	"encoding"
	"encoding/json"
	"maps"
	"reflect"
	"slices"
	"strings"

	"caskfilm/internal/lists"
	"caskfilm/media/effect"
	"caskfilm/media/mediatime"
)

// Encode writes a document.
func Encode(document any) []byte { return []byte(encode(reflect.ValueOf(document), "") + "\n") }

func encode(v reflect.Value, indent string) string {
	switch value := v.Interface().(type) {
	case mediatime.Ticks:
		switch {
		case !effect.IsOpen(value):
			return formatDecimal(value, mediatime.Second)
		case value < 0:
			return encodeScalar("-" + forever)
		}
		return encodeScalar(forever)
	case mediatime.Speed:
		return formatDecimal(value.ToSource(speedScale), speedScale)
	case json.Marshaler, encoding.TextMarshaler:
		return encodeScalar(value)
	}
	var parts []string
	inner := indent + "  "
	switch v.Kind() {
	case reflect.Pointer:
		return encode(v.Elem(), indent)
	case reflect.Slice, reflect.Array:
		for _, item := range v.Seq2() {
			parts = append(parts, encode(item, inner))
		}
		return encodeGroup("[", parts, "]", indent)
	case reflect.Map:
		members := map[string]string{}
		for key, item := range v.Seq2() {
			members[key.String()] = encodeScalar(key.String()) + ": " + encode(item, inner)
		}
		return encodeGroup("{", lists.Map(slices.Sorted(maps.Keys(members)), func(key string) string { return members[key] }), "}", indent)
	case reflect.Struct:
		for _, f := range fieldsOf(v.Type()) {
			if member := v.FieldByIndex(f.index); f.shouldWrite(member) {
				parts = append(parts, encodeScalar(f.name)+": "+encode(member, inner))
			}
		}
		return encodeGroup("{", parts, "}", indent)
	}
	return encodeScalar(v.Interface())
}

func (f field) shouldWrite(v reflect.Value) bool {
	switch v.Kind() {
	case reflect.Slice, reflect.Map:
		return f.always || v.Len() > 0
	case reflect.String, reflect.Struct, reflect.Pointer:
		return !v.IsZero()
	}
	return f.always || !v.IsZero()
}

// encodeGroup puts a short object or list on one line. A list of objects has a line for each, so that a change to one shows as that.
func encodeGroup(opening string, parts []string, closing, indent string) string {
	const maxLine = 120
	line := opening + strings.Join(parts, ", ") + closing
	if len(parts) == 0 || len(line) <= maxLine && !strings.Contains(line, "\n") && parts[0][0] != '{' {
		return line
	}
	return opening + "\n  " + indent + strings.Join(parts, ",\n  "+indent) + "\n" + indent + closing
}

func encodeScalar(value any) string {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // it has been stored as JSON
	return strings.TrimSuffix(text.String(), "\n")
}
