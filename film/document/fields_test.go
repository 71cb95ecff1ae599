package document

import (
	"encoding"
	"encoding/json"
	"reflect"
	"slices"
	"testing"
)

// A stored type is in the document as soon as it exists. This holds it to what the reader can check.
func TestEveryStoredFieldCanBeReadAndChecked(t *testing.T) {
	judgedElsewhere := []string{"string", "speech.Language", "graphic.Font", "effect.Name", "library.Converter", "library.Content", "generation.ModelID"}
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
		switch seen[of] = true; of.Kind() {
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
			if Choices[of] == nil && !slices.Contains(judgedElsewhere, of.String()) {
				t.Errorf("any text would be taken for a %s; add its values to Choices", of)
			}
		case reflect.Interface:
			t.Errorf("the decoder cannot read a %s", of)
		}
	}
	visit(reflect.TypeFor[Document]())
}
