package document

import (
	"encoding"
	"encoding/json"
	"reflect"
	"slices"
	"testing"

	"caskfilm/generation"
	"caskfilm/library"
	"caskfilm/media/effect"
	"caskfilm/media/graphic"
	"caskfilm/media/speech"
)

// A stored type is in the document as soon as it exists. This holds it to what the reader can check.
func TestEveryStoredFieldCanBeReadAndChecked(t *testing.T) {
	checkedElsewhere := []reflect.Type{
		reflect.TypeFor[string](),
		reflect.TypeFor[speech.Language](),
		reflect.TypeFor[graphic.Font](),
		reflect.TypeFor[effect.ParamName](),
		reflect.TypeFor[library.Converter](),
		reflect.TypeFor[library.Content](),
		reflect.TypeFor[generation.ModelID](),
	}
	seen := map[reflect.Type]bool{}
	var visit func(reflect.Type)
	visit = func(of reflect.Type) {
		switch value := reflect.New(of).Interface(); value.(type) {
		case json.Unmarshaler, encoding.TextUnmarshaler, entityID:
			return
		}
		if seen[of] {
			return
		}
		seen[of] = true
		switch of.Kind() {
		case reflect.Map:
			visit(of.Key())
			fallthrough
		case reflect.Pointer, reflect.Slice, reflect.Array:
			visit(of.Elem())
		case reflect.Struct:
			names := map[string]bool{}
			for _, f := range fieldsOf(of) {
				if names[f.name] {
					t.Errorf("%s has two fields called %s", of, f.name)
				}
				names[f.name] = true
				visit(of.FieldByIndex(f.index).Type)
			}
		case reflect.String:
			if Choices[of] == nil && !slices.Contains(checkedElsewhere, of) {
				t.Errorf("any text would be taken for a %s; add its values to Choices", of)
			}
		case reflect.Interface:
			t.Errorf("the decoder cannot read a %s", of)
		}
	}
	visit(reflect.TypeFor[Document]())
}
