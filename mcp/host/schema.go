package host

import (
	"encoding"
	"encoding/json"
	"reflect"
	"slices"
	"strings"

	"caskfilm/internal/limit"
)

// Schema is the part of JSON Schema that every client can digest: one plain type a node,
// with no references, no alternatives and no boolean schemas.
type Schema struct {
	Type        string             `json:"type"`
	Description string             `json:"description,omitempty"`
	Enum        []string           `json:"enum,omitempty"`
	Minimum     *float64           `json:"minimum,omitempty"`
	Maximum     *float64           `json:"maximum,omitempty"`
	Items       *Schema            `json:"items,omitempty"`
	Properties  map[string]*Schema `json:"properties,omitzero"`
	Required    []string           `json:"required,omitempty"`

	// fields are the properties in the order of their declaration.
	fields []string
	// maxLength is the most characters in a string.
	maxLength int
	path      bool
	// verbatim passes a value to the tool as it came, whatever its type.
	verbatim bool
	// gatherer is the field of an object that gets those which are gathered, and all that it does not list.
	gatherer string
	gathered bool
}

// Scalar is the schema of an argument that is declared as a string, but which the tool reads from any JSON value by itself.
func Scalar() Schema { return Schema{Type: "string", verbatim: true} }

// hasNoOneType is true of a [Scalar] and of a list of them. An answer's schema leaves those out, since clients hold answers to it.
func (s *Schema) hasNoOneType() bool { return s.verbatim || s.Items != nil && s.Items.hasNoOneType() }

// Gather lets an object have any other fields. The tool gets them, unchecked, as members of one that is itself an object.
func (s *Schema) Gather(into string) { s.gatherer = into }

// List shows clients one of the fields that an object gathers.
func (s *Schema) List(name string, field Schema) {
	field.gathered = true
	s.Properties[name] = &field
	s.fields = append(s.fields, name)
}

// Fields lists an object's properties in the order of their declaration.
func (s *Schema) Fields() []string { return slices.Clone(s.fields) }

// Path is an argument that names a file or a folder. The tool is given it as an absolute path.
type Path string

// Strings returns paths as the strings that the file system takes.
func Strings(paths []Path) []string {
	plain := make([]string, len(paths))
	for i, path := range paths {
		plain[i] = string(path)
	}
	return plain
}

// Types has what an app says of the types in its tools.
type Types struct {
	// Schemas are those that reflection cannot work out.
	Schemas map[reflect.Type]Schema
	// Stored has the fields that an argument's like tag may name.
	Stored limit.Catalog
}

// Enum is the schema of a string with a few values.
func Enum[T ~string](values []T) Schema {
	schema := Schema{Type: "string"}
	for _, value := range values {
		schema.Enum = append(schema.Enum, string(value))
	}
	return schema
}

// maxPath is the most characters in a path.
const maxPath = 4096

// schemaOf reads a type's json tags, and for arguments also doc, min, max and like.
// An argument without omitempty is required. Answers promise no field, since they leave defaults out.
func (types Types) schemaOf(t reflect.Type, arguments bool) *Schema {
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	if known, ok := types.Schemas[t]; ok {
		if !arguments {
			known.Enum = nil // an answer may have values that cannot be asked for
		}
		return &known
	}
	switch zero := reflect.Zero(t); {
	case t == reflect.TypeFor[Path]():
		return &Schema{Type: "string", maxLength: maxPath, path: true}
	case t.Kind() == reflect.String, t.Implements(reflect.TypeFor[encoding.TextMarshaler]()):
		return &Schema{Type: "string", maxLength: limit.MaxToolText}
	case t.Kind() == reflect.Map, t == reflect.TypeFor[json.RawMessage]():
		return &Schema{Type: "object"}
	case t.Kind() == reflect.Bool:
		return &Schema{Type: "boolean"}
	case zero.CanInt(), zero.CanUint():
		return &Schema{Type: "integer"}
	case zero.CanFloat():
		return &Schema{Type: "number"}
	case t.Kind() == reflect.Slice:
		return &Schema{Type: "array", Items: types.schemaOf(t.Elem(), arguments)}
	case t.Kind() == reflect.Struct:
		return types.objectOf(t, arguments)
	}
	panic("host: " + t.String() + " has no portable schema")
}

func (types Types) objectOf(t reflect.Type, arguments bool) *Schema {
	object := &Schema{Type: "object", Properties: map[string]*Schema{}}
	for _, field := range fieldsOf(t) {
		name, options, _ := strings.Cut(field.Tag.Get("json"), ",")
		if name == "" || name == "-" {
			continue
		}
		property := types.schemaOf(field.Type, arguments)
		if !arguments && property.hasNoOneType() {
			continue
		}
		object.Properties[name] = property
		object.fields = append(object.fields, name)
		if !arguments {
			continue
		}
		property.Description = field.Tag.Get("doc")
		if limits := types.Stored.Of(field); property.Type == "string" {
			property.maxLength = limits.MaxLength(property.maxLength)
		} else {
			property.Minimum, property.Maximum = limits.Min, limits.Max
		}
		if options == "" {
			object.Required = append(object.Required, name)
		}
	}
	return object
}

// fieldsOf lists the fields of a struct, or of both parts of a [Joined].
func fieldsOf(t reflect.Type) []reflect.StructField {
	if both, ok := reflect.Zero(t).Interface().(joined); ok {
		first, second := both.parts()
		return append(fieldsOf(first), fieldsOf(second)...)
	}
	return reflect.VisibleFields(t)
}
