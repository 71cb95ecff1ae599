package lottie

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
)

// Shape is a pointer to one of the types in shapeTypes, or to Unknown.
type Shape interface{ Common() *Element }

// Shapes are written with their types.
type Shapes []Shape

var shapeTypes = map[string]reflect.Type{
	"gr": reflect.TypeFor[Group](),
	"tr": reflect.TypeFor[GroupTransform](),
	"sh": reflect.TypeFor[Path](),
	"rc": reflect.TypeFor[Rectangle](),
	"el": reflect.TypeFor[Ellipse](),
	"sr": reflect.TypeFor[Star](),
	"fl": reflect.TypeFor[Fill](),
	"st": reflect.TypeFor[Stroke](),
	"gf": reflect.TypeFor[GradientFill](),
	"gs": reflect.TypeFor[GradientStroke](),
	"tm": reflect.TypeFor[Trim](),
	"rd": reflect.TypeFor[RoundCorners](),
	"rp": reflect.TypeFor[Repeater](),
	"mm": reflect.TypeFor[Merge](),
}

func (s Shapes) MarshalJSON() ([]byte, error) {
	items := make([]json.RawMessage, len(s))
	for i, shape := range s {
		fields, err := json.Marshal(shape)
		if err != nil {
			return nil, err
		}
		items[i] = withType(fields, reflect.TypeOf(shape).Elem())
	}
	return json.Marshal(items)
}

func withType(object []byte, of reflect.Type) []byte {
	for name, known := range shapeTypes {
		if known != of {
			continue
		}
		if string(object) == "{}" {
			return fmt.Appendf(nil, `{"ty":%q}`, name)
		}
		return slices.Concat(fmt.Appendf(nil, `{"ty":%q,`, name), object[1:])
	}
	return object
}

func (s *Shapes) UnmarshalJSON(data []byte) error {
	var items []json.RawMessage
	if err := json.Unmarshal(data, &items); err != nil {
		return err
	}
	*s = make(Shapes, len(items))
	for i, item := range items {
		unknown := &Unknown{}
		if err := json.Unmarshal(item, unknown); err != nil {
			return err
		}
		(*s)[i] = unknown
		if known, ok := shapeTypes[unknown.Type]; ok {
			(*s)[i] = reflect.New(known).Interface().(Shape)
			if err := json.Unmarshal(item, (*s)[i]); err != nil {
				return err
			}
		}
	}
	return nil
}
