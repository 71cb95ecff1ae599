package document

import (
	"reflect"
	"testing"

	"caskfilm/generation"
	"caskfilm/library"
	"caskfilm/media/effect"
	"caskfilm/media/graphic"
	"caskfilm/media/speech"
	"caskfilm/media/stabilise"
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
		reflect.TypeFor[stabilise.Packed](),
		reflect.TypeFor[generation.ModelID](),
	}
	for _, fault := range dialect.Audit(reflect.TypeFor[Document](), checkedElsewhere...) {
		t.Error(fault)
	}
}
