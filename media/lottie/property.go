package lottie

import (
	"bytes"
	"encoding/json"
)

// Vector is a number, a point, a colour or a gradient's stops. A bare number is read as a list of one.
type Vector []float64

func (v *Vector) UnmarshalJSON(data []byte) error {
	if data[0] == '[' || data[0] == 'n' {
		return json.Unmarshal(data, (*[]float64)(v))
	}
	*v = Vector{0}
	return json.Unmarshal(data, &(*v)[0])
}

// At returns one of the numbers, or 0 past the end.
func (v Vector) At(i int) float64 {
	if i < len(v) {
		return v[i]
	}
	return 0
}

// Bezier is one subpath. Its tangents are measured from their vertices.
type Bezier struct {
	Closed   Flag         `json:"c"`
	Vertices [][2]float64 `json:"v"`
	In       [][2]float64 `json:"i"`
	Out      [][2]float64 `json:"o"`
}

// Value is what can be animated.
type Value interface{ Vector | Bezier }

// Animated is a Value, or else Keyframes. The zero value is a property that the file leaves out.
type Animated[T Value] struct {
	Value      *T
	Keyframes  []Keyframe[T]
	Expression string
	Slot       string
	// X and Y are set instead for a position that is split.
	X, Y *Animated[T]
}

// Property is the usual kind.
type Property = Animated[Vector]

// Static returns a property that does not change.
func Static(numbers ...float64) Property { return Property{Value: new(Vector(numbers))} }

// Keyframe is a value at a time, and the way from it to the next. Old files give End, and no Start in the last keyframe.
type Keyframe[T Value] struct {
	Time       float64
	Start, End *T
	Hold       bool
	// Out and In are the first and second handles of the easing. lottie-web needs them on all but holds and the last keyframe.
	Out, In Handle
	// A position's curve leaves this value along OutTangent, and meets the next along InTangent.
	OutTangent, InTangent Vector
}

// Handle has one number for all of a value's dimensions, or one for each.
type Handle struct {
	X Vector `json:"x"`
	Y Vector `json:"y"`
}

// MarshalJSON writes single numbers bare, which is the only form that players take for paths and positions.
func (h Handle) MarshalJSON() ([]byte, error) {
	return json.Marshal(map[string]any{"x": bare(&h.X), "y": bare(&h.Y)})
}

func bare[T Value](value *T) any {
	if numbers, ok := any(value).(*Vector); ok && numbers != nil && len(*numbers) == 1 {
		return (*numbers)[0]
	}
	return value
}

func (a Animated[T]) MarshalJSON() ([]byte, error) {
	fields := map[string]any{"a": 0, "k": bare(a.Value)}
	switch {
	case a.X != nil:
		fields = map[string]any{"s": true, "x": a.X, "y": a.Y}
	case len(a.Keyframes) > 0:
		fields["a"], fields["k"] = 1, a.Keyframes
	}
	if a.Expression != "" {
		fields["x"] = a.Expression
	}
	if a.Slot != "" {
		fields["sid"] = a.Slot
	}
	return json.Marshal(fields)
}

// UnmarshalJSON goes by the form of the value, since many files lack the flag that says which it is, or have it wrong.
func (a *Animated[T]) UnmarshalJSON(data []byte) (err error) {
	*a = Animated[T]{}
	if data[0] != '{' {
		a.Value, err = readValue[T](data)
		return err
	}
	var fields struct {
		K, X, Y json.RawMessage
		Slot    string `json:"sid"`
	}
	if err := json.Unmarshal(data, &fields); err != nil {
		return err
	}
	a.Slot = fields.Slot
	switch {
	case opens(fields.X, `{`) && opens(fields.Y, `{`) && fields.K == nil:
		a.X, a.Y = &Animated[T]{}, &Animated[T]{}
		if err := a.X.UnmarshalJSON(fields.X); err != nil {
			return err
		}
		return a.Y.UnmarshalJSON(fields.Y)
	case opens(fields.X, `"`):
		if err := json.Unmarshal(fields.X, &a.Expression); err != nil {
			return err
		}
	}
	if opens(fields.K, `[{`) {
		return json.Unmarshal(fields.K, &a.Keyframes)
	}
	a.Value, err = readValue[T](fields.K)
	return err
}

// opens reports whether JSON begins with some marks, whatever space is between them.
func opens(data []byte, marks string) bool {
	for _, mark := range []byte(marks) {
		if data = bytes.TrimSpace(data); len(data) == 0 || data[0] != mark {
			return false
		}
		data = data[1:]
	}
	return true
}

// readValue returns nil for no value. A path may be in a list of one.
func readValue[T Value](data []byte) (value *T, err error) {
	if len(data) == 0 || opens(data, "[]") {
		return nil, nil
	}
	if opens(data, "[{") {
		var list []T
		if err := json.Unmarshal(data, &list); err != nil {
			return nil, err
		}
		return &list[0], nil
	}
	err = json.Unmarshal(data, &value)
	return value, err
}

type keyframeFields struct {
	Time       float64         `json:"t"`
	Start      json.RawMessage `json:"s,omitempty"`
	End        json.RawMessage `json:"e,omitempty"`
	Hold       Bit             `json:"h,omitempty"`
	Out        Handle          `json:"o,omitzero"`
	In         Handle          `json:"i,omitzero"`
	OutTangent Vector          `json:"to,omitempty"`
	InTangent  Vector          `json:"ti,omitempty"`
}

// MarshalJSON leaves out End.
func (k Keyframe[T]) MarshalJSON() ([]byte, error) {
	var start any = k.Start
	if path, ok := start.(*Bezier); ok {
		start = []*Bezier{path}
	}
	encoded, err := json.Marshal(start)
	if err != nil {
		return nil, err
	}
	return json.Marshal(keyframeFields{
		Time: k.Time, Start: encoded, Hold: Bit(k.Hold), Out: k.Out, In: k.In, OutTangent: k.OutTangent, InTangent: k.InTangent,
	})
}

func (k *Keyframe[T]) UnmarshalJSON(data []byte) (err error) {
	var f keyframeFields
	if err := json.Unmarshal(data, &f); err != nil {
		return err
	}
	*k = Keyframe[T]{Time: f.Time, Hold: bool(f.Hold), Out: f.Out, In: f.In, OutTangent: f.OutTangent, InTangent: f.InTangent}
	if k.Start, err = readValue[T](f.Start); err != nil {
		return err
	}
	k.End, err = readValue[T](f.End)
	return err
}
