package property

import (
	"bytes"
	"encoding/json"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
)

// Value is a property as it is given and stored: a number, a flag or a text. The zero Value is none of those, and stands for the default.
type Value struct {
	form   form
	number float64
	text   string
}

type form uint8

const (
	numberForm form = iota + 1
	flagForm
	textForm
)

// Number returns a number as a value.
func Number(number float64) Value {
	if number == 0 { // and not -0
		return Value{form: numberForm}
	}
	return Value{form: numberForm, number: number}
}

// Flag returns true or false as a value.
func Flag(on bool) Value { return Value{form: flagForm, text: strconv.FormatBool(on)} }

// Text returns a text as a value.
func Text[T ~string](text T) Value { return Value{form: textForm, text: string(text)} }

// Computed returns a number that was worked out, without the noise in its last digits.
func Computed(number float64) Value { return Number(math.Round(number*1e4) / 1e4) }

// IsZero reports whether there is no value.
func (v Value) IsZero() bool { return v.form == 0 }

// IsNumber reports whether it is a number.
func (v Value) IsNumber() bool { return v.form == numberForm }

// Float is 0 for what is not a number.
func (v Value) Float() float64 { return v.number }

// Bool is false for what is not a flag.
func (v Value) Bool() bool { return v == Flag(true) }

// String returns the value as it would be typed, without quotes.
func (v Value) String() string {
	if v.form == numberForm {
		return strconv.FormatFloat(v.number, 'f', -1, 64)
	}
	return v.text
}

func (v Value) MarshalJSON() ([]byte, error) {
	switch v.form {
	case numberForm:
		return json.Marshal(v.number)
	case flagForm:
		return []byte(v.text), nil
	case textForm:
		return []byte(plainJSON(v.text)), nil
	}
	return []byte("null"), nil
}

// plainJSON writes plain data, and leaves <, > and & as they are.
func plainJSON(data any) string {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(data)
	return strings.TrimSuffix(text.String(), "\n")
}

// UnmarshalJSON keeps a list or an object as its JSON text, for [Property.Parse] to read.
func (v *Value) UnmarshalJSON(data []byte) (err error) {
	switch data = bytes.TrimSpace(data); data[0] {
	case 'n':
		*v = Value{}
	case 't', 'f':
		*v = Flag(data[0] == 't')
	case '[', '{':
		*v = Text(string(data))
	case '"':
		*v = Value{form: textForm}
		err = json.Unmarshal(data, &v.text)
	default:
		var number float64
		number, err = strconv.ParseFloat(string(data), 64)
		*v = Number(number)
	}
	return err
}

// Values are properties by name. Those of a stored node are never changed in place.
type Values map[Name]Value

// With returns a copy with some changes, in which a zero Value removes its property.
func (v Values) With(changes Values) Values {
	changed := make(Values, len(v)+len(changes))
	maps.Copy(changed, v)
	maps.Copy(changed, changes)
	maps.DeleteFunc(changed, func(_ Name, value Value) bool { return value.IsZero() })
	return changed
}

// Has reports whether any of some properties is given.
func (v Values) Has(names ...Name) bool {
	for _, name := range names {
		if !v[name].IsZero() {
			return true
		}
	}
	return false
}

// Names lists the properties in alphabetical order.
func (v Values) Names() []Name { return slices.Sorted(maps.Keys(v)) }
