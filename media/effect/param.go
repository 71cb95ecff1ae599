package effect

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"caskfilm/internal/fault"
	"caskfilm/media/draw"
)

// ParamName names a parameter.
type ParamName string

// Value is a number or a text. In JSON it is just that.
type Value struct {
	Number float64
	Text   string
}

// Values are parameters by name.
type Values map[ParamName]Value

// Number and Text make values.
func Number(n float64) Value { return Value{Number: n} }
func Text(text string) Value { return Value{Text: text} }

func (v Value) MarshalJSON() ([]byte, error) {
	if v.Text != "" {
		return json.Marshal(v.Text)
	}
	return json.Marshal(v.Number)
}

// UnmarshalJSON keeps anything but a number as text, for [Param.Parse] to judge.
func (v *Value) UnmarshalJSON(data []byte) error {
	*v = Value{}
	isNumber := string(data) != "null" && json.Unmarshal(data, &v.Number) == nil
	if !isNumber && (json.Unmarshal(data, &v.Text) != nil || v.Text == "") {
		v.Text = string(data)
	}
	return nil
}

// Unit says what a parameter's value means.
type Unit string

const (
	ofWidth    Unit = "fraction of the frame's width"
	ofHeight   Unit = "fraction of the frame's height"
	ofShorter  Unit = "fraction of the frame's shorter side"
	ofPicture  Unit = "fraction of the picture"
	amount     Unit = "amount"
	factor     Unit = "factor"
	degrees    Unit = "degrees clockwise"
	stops      Unit = "stops"
	decibels   Unit = "dB"
	hertz      Unit = "Hz"
	seconds    Unit = "seconds"
	ofSource   Unit = "source seconds"
	millis     Unit = "ms"
	semitones  Unit = "semitones"
	cssColour  Unit = "colour"
	oneOf      Unit = "choice"
	libraryLUT Unit = "id of a LUT in the library"
)

// Param is something that a kind of modifier takes.
type Param struct {
	Name    ParamName `json:"name"`
	Unit    Unit      `json:"unit"`
	Range   []float64 `json:"range,omitempty"`
	Choices []string  `json:"choices,omitempty"`
	Default Value     `json:"-"`
	// Animated parameters take keyframes.
	Animated bool `json:"animated,omitempty"`
}

func fixed(name ParamName, unit Unit, low, byDefault, high float64) Param {
	return Param{Name: name, Unit: unit, Range: []float64{low, high}, Default: Number(byDefault)}
}

func animated(name ParamName, unit Unit, low, byDefault, high float64) Param {
	param := fixed(name, unit, low, byDefault, high)
	param.Animated = true
	return param
}

func choice(name ParamName, choices ...string) Param {
	return Param{Name: name, Unit: oneOf, Choices: choices, Default: Text(choices[0])}
}

func colour(byDefault draw.Colour) Param {
	return Param{Name: "colour", Unit: cssColour, Default: Text(byDefault.String())}
}

// Parse checks a value, and returns it as it is stored.
func (p Param) Parse(given Value) (Value, error) {
	text := strings.ToLower(strings.TrimSpace(given.Text))
	switch {
	case p.Unit == cssColour:
		parsed, err := draw.ParseColour(given.String())
		return Text(parsed.String()), err
	case p.Unit == oneOf && !slices.Contains(p.Choices, text):
		return given, fault.Invalid("%s cannot be %.40q; use one of: %s", p.Name, given, strings.Join(p.Choices, ", "))
	case p.Range == nil:
		return Text(text), nil
	}
	number, err := strconv.ParseFloat(strings.TrimSpace(given.String()), 64)
	if err != nil {
		return given, fault.Invalid("%s must be a number (%s), not %.40q", p.Name, p.Unit, given)
	}
	if !(p.Range[0] <= number && number <= p.Range[1]) {
		return given, fault.New(fault.OutOfRange, "%s is %v; it must be from %v to %v (%s)", p.Name, number, p.Range[0], p.Range[1], p.Unit)
	}
	return Number(number), nil
}

func (v Value) String() string {
	if v.Text != "" {
		return v.Text
	}
	return fmt.Sprint(v.Number)
}
