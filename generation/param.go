package generation

import (
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"
	"strconv"
	"unicode/utf8"

	"caskfilm/internal/fault"
)

// Params are a model's own settings by name. Each is a string, a number or a boolean.
type Params map[string]any

// UnmarshalJSON refuses a value that is a list, an object or null.
func (p *Params) UnmarshalJSON(text []byte) error {
	var values map[string]any
	err := json.Unmarshal(text, &values)
	if err != nil || slices.ContainsFunc(slices.Collect(maps.Values(values)), func(value any) bool { return !isScalar(value) }) {
		return fault.Invalid(`params must be an object of text, numbers, true and false, like {"speed": 1.1}`)
	}
	*p = values
	return nil
}

// MarshalJSON writes a plain object, in a film document too.
func (p Params) MarshalJSON() ([]byte, error) { return json.Marshal(map[string]any(p)) }

// Param describes one. Its type is that of its default or its values, a number if it has a range, and otherwise text.
// Only those that a model lists can be set, so that nothing can raise a price unseen.
type Param struct {
	About   string   `json:"about,omitempty"`
	Default any      `json:"default,omitempty"`
	Values  []any    `json:"values,omitempty"`
	Min     *float64 `json:"min,omitempty"`
	Max     *float64 `json:"max,omitempty"`
	// Field is its name at the provider, where that is another.
	Field string `json:"field,omitempty"`
}

const maxParamLength = 2000 // characters

func (p Param) example() any {
	switch {
	case p.Default != nil:
		return p.Default
	case len(p.Values) > 0:
		return p.Values[0]
	case p.Min != nil || p.Max != nil:
		return 0.0
	}
	return ""
}

// read also takes a number or a boolean in quotes, as some clients send them.
func (p Param) read(given any) (value any, err error) {
	text := fmt.Sprint(given)
	switch p.example().(type) {
	case bool:
		if value, err = strconv.ParseBool(text); err != nil {
			return nil, fault.Invalid("must be true or false")
		}
	case float64:
		number, err := strconv.ParseFloat(text, 64)
		value = number
		if err != nil || math.IsNaN(number) || math.IsInf(number, 0) {
			return nil, fault.Invalid("must be a number")
		}
		if p.Min != nil && number < *p.Min {
			return nil, fault.New(fault.OutOfRange, "must be at least %v", *p.Min)
		}
		if p.Max != nil && number > *p.Max {
			return nil, fault.New(fault.OutOfRange, "must be at most %v", *p.Max)
		}
	default:
		value = text
		if utf8.RuneCountInString(text) > maxParamLength {
			return nil, fault.Invalid("must be text of at most %d characters", maxParamLength)
		}
	}
	if p.Values != nil && !slices.Contains(p.Values, value) {
		return nil, fault.Invalid("must be one of %s", joinList(p.Values))
	}
	return value, nil
}

func isScalar(value any) bool {
	return slices.Contains([]reflect.Kind{reflect.String, reflect.Float64, reflect.Bool}, reflect.ValueOf(value).Kind())
}

// ReadParams checks some settings against the model's, and returns them in their own types.
func (m Model) ReadParams(given Params) (Params, error) {
	read := Params{}
	for _, name := range slices.Sorted(maps.Keys(given)) {
		param, known := m.Params[name]
		if !known && len(m.Params) == 0 {
			return nil, fault.Invalid("takes no params")
		}
		if !known {
			return nil, fault.Invalid("has no param %.40q; it has %s", name, joinList(slices.Sorted(maps.Keys(m.Params))))
		}
		var err error
		if read[name], err = param.read(given[name]); err != nil {
			return nil, fmt.Errorf("has a param %s, which %w", name, err)
		}
	}
	return read, nil
}

// withDefaults names every setting that has one, so that the price never rests on what a service assumes.
func (m Model) withDefaults(params Params) Params {
	for name, param := range m.Params {
		if _, given := params[name]; !given && param.Default != nil {
			params[name] = param.Default
		}
	}
	return params
}
