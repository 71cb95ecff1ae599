package property

import (
	"encoding/json"
	"reflect"
	"strings"

	"caskfilm/internal/fault"
	"caskfilm/internal/limit"
)

// Name is a property's name, such as font_size.
type Name string

// Type is the sort of value that a property takes, as the catalogue calls it.
type Type string

const (
	NumberType  Type = "number"
	IntegerType Type = "integer"
	FlagType    Type = "boolean"
	TextType    Type = "text"
	ChoiceType  Type = "choice"
	LengthType  Type = "length"
	ListType    Type = "numbers"
	ColourType  Type = "colour"
	PaintType   Type = "paint"
	PathType    Type = "path"
	RunsType    Type = "runs"
	TableType   Type = "table"
	ColoursType Type = "colours"
	LinesType   Type = "lines"
	FontType    Type = "font"
	IDType      Type = "id"
)

// Property is one property of one kind of node.
type Property struct {
	Name Name
	// Group is the name of the struct that declares it.
	Group     string
	Doc, Unit string
	Type      Type
	Range     limit.Range
	Choices   []string
	// Default is zero where that is empty: no text, no path, no mask.
	Default    Value
	Animatable bool

	byRatio bool
	inSRGB  bool
	// index leads to its field in a Set.
	index []int
	codec codec
}

func newProperty(group, field reflect.StructField) *Property {
	p := &Property{
		Name:       Name(field.Tag.Get("name")),
		Group:      group.Name,
		Doc:        field.Tag.Get("doc"),
		Unit:       field.Tag.Get("unit"),
		Range:      limit.Of(field),
		Choices:    strings.Fields(field.Tag.Get("choices")),
		Animatable: field.Tag.Get("keys") != "no",
		byRatio:    field.Tag.Get("blend") == "ratio",
		index:      []int{group.Index[0], field.Index[0]},
		codec:      codecs[field.Type],
	}
	if len(p.Choices) > 0 {
		p.codec = choiceCodec{}
	}
	if field.Tag.Get("names") == "icon" {
		p.codec = iconCodec
	}
	p.Type = p.codec.valueType()
	return p
}

// Parse checks a value as a user gave it, and returns the form that is stored. Numbers and flags may come as text.
func (p *Property) Parse(given Value, theme Theme) (Value, error) {
	if given.IsZero() {
		return given, fault.Invalid("%s needs a value", p.Name)
	}
	return p.codec.parse(p, given, theme)
}

// Assign puts a stored value in a set.
func (p *Property) Assign(set *Set, value Value, theme Theme) { p.Tween(value, value, theme)(set, 0) }

// Tween gives a property in a set the value that it has at a part of the way between two others. A spring's progress may pass 0 and 1.
type Tween func(set *Set, progress float64)

// Tween parses two stored values once, for any number of frames and goroutines. Numbers stay in their range.
// What does not blend keeps the first value unless progress is exactly 1.
func (p *Property) Tween(from, to Value, theme Theme) Tween { return p.codec.tween(p, from, to, theme) }

// InSRGB returns a property whose tweens blend colours in sRGB, and not in Oklab.
func (p Property) InSRGB() *Property {
	p.inSRGB = true
	return &p
}

// Get returns what a set has, for an answer.
func (p *Property) Get(set *Set) Value { return p.codec.get(p, set) }

// Number returns the field of a plain number, and nil for any other property.
func (p *Property) Number(set *Set) *float64 {
	number, _ := p.field(set).Addr().Interface().(*float64)
	return number
}

// JSON returns a stored value as answers and documents show it.
func (p *Property) JSON(value Value) json.RawMessage {
	if (p.Type == RunsType || p.Type == TableType) && value.text != "" {
		return json.RawMessage(value.text)
	}
	encoded, _ := value.MarshalJSON() // a stored number is finite
	return encoded
}

func (p *Property) field(set *Set) reflect.Value {
	return reflect.ValueOf(set).Elem().FieldByIndex(p.index)
}

// clamp keeps a number in the range.
func (p *Property) clamp(number float64) float64 {
	low, high := p.Range.Bounds()
	return min(max(number, low), high)
}
