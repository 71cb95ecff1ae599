// Package animations is the tools for keyframes and operations: presets, text animators, staggers, curves and the pointer.
package animations

import (
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"caskfilm/flow/edit"
	"caskfilm/flow/model"
	"caskfilm/flow/property"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/internal/limit"
	"caskfilm/internal/lists"
	"caskfilm/media/anim"
	"caskfilm/media/mediatime"
	"caskfilm/media/vector"
)

// EasingArg is an easing in any of the ways that it may be given.
type EasingArg struct {
	Easing property.Value `json:"easing,omitempty" doc:"A name (linear, smooth, snappy, ease_out_cubic…), cubic-bezier(x1,y1,x2,y2), steps(n) or spring(bounce)."`
	Bounce *float64       `json:"bounce,omitempty" min:"-0.95" max:"0.95" doc:"Makes it a spring: 0 just settles, 0.3 overshoots a little, below 0 is overdamped."`
}

// Parse returns no easing if none was given.
func (a EasingArg) Parse() (anim.Easing, error) {
	easing, err := anim.ParseEasing(easingText(a.Easing))
	if err != nil || a.Bounce == nil {
		return easing, err
	}
	if plain, _ := anim.ParseEasing("spring"); easing != "" && easing != plain {
		return "", fault.Invalid("bounce makes a spring, so it cannot go with the easing %s; give one of them", easing)
	}
	return anim.Spring(*a.Bounce), nil
}

// easingText writes an object such as {"type": "spring", "bounce": 0.3} as the call that it stands for.
func easingText(given property.Value) string {
	var fields map[string]property.Value
	if json.Unmarshal([]byte(given.String()), &fields) != nil || len(fields) == 0 {
		return given.String()
	}
	name, arguments := "spring", []string{}
	for _, field := range slices.Sorted(maps.Keys(fields)) {
		switch value := fields[field].String(); field {
		case "type", "kind", "name":
			name = value
		case "steps", "bezier", "cubic_bezier", "spring":
			name, arguments = field, append(arguments, value)
		case "x1", "y1", "x2", "y2":
			name, arguments = "bezier", []string{fields["x1"].String(), fields["y1"].String(), fields["x2"].String(), fields["y2"].String()}
		case "points", "values":
			arguments = append(arguments, value)
		default:
			arguments = append(arguments, field+"="+value)
		}
	}
	if len(arguments) == 0 {
		return name
	}
	return name + "(" + strings.Join(arguments, ",") + ")"
}

// Spot is a node, or a point as {x, y}, [x, y] or "x, y".
type Spot struct{ property.Value }

// Point returns the point, if it is given as one.
func (s Spot) Point(name string) (_ *model.Point, err error) {
	text := strings.TrimSpace(s.String())
	var fields struct{ X, Y property.Value }
	words := strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(`[](),"`, r) })
	if json.Unmarshal([]byte(text), &fields) == nil {
		words = []string{fields.X.String(), fields.Y.String()}
	}
	if len(words) == 2 {
		x, errX := strconv.ParseFloat(words[0], 64)
		y, errY := strconv.ParseFloat(words[1], 64)
		if errX == nil && errY == nil {
			if !(max(math.Abs(x), math.Abs(y)) <= maxCoordinate) {
				return nil, fault.New(fault.OutOfRange, "%s is %.80s; each number must be within %d of 0", name, text, int(maxCoordinate))
			}
			return &model.Point{X: x, Y: y}, nil
		}
	}
	return nil, fault.Invalid(`%s must be a point, as {"x": 10, "y": 20} or [10, 20], not %.80q`, name, text)
}

const maxCoordinate = 1e6

// Find returns either the node or the point.
func (s Spot) Find(v edit.View, name string) (id.Node, *model.Point, error) {
	point, pointErr := s.Point(name)
	if !fault.Is(pointErr, fault.InvalidArgument) {
		return "", point, pointErr
	}
	named := struct {
		NodeID id.Node `json:"node_id"`
	}{NodeID: id.Node(s.String())}
	if s.IsNumber() || strings.ContainsAny(s.String(), "{[") {
		named.NodeID = ""
		if json.Unmarshal([]byte(s.String()), &named) != nil || named.NodeID == "" {
			return "", nil, fmt.Errorf("%w; or a node's id", pointErr)
		}
	}
	node, err := v.FindNode(named.NodeID)
	if err != nil {
		return "", nil, fmt.Errorf("%s: %w", name, err)
	}
	return node.ID, nil, nil
}

// At returns the point, or the middle of the node in the composition at a time.
func (s Spot) At(v edit.View, name string, t mediatime.Ticks) (vector.Point, error) {
	node, point, err := s.Find(v, name)
	switch {
	case err != nil:
		return vector.Point{}, err
	case point != nil:
		return vector.Pt(point.X, point.Y), nil
	case node == model.Camera:
		return v.Scene().Camera(t).Centre, nil
	}
	return focusOf(v.Scene().Locate(node, t)), nil
}

// Given reports whether there is anything in it.
func (s Spot) Given() bool { return s.String() != "" }

var camelHump = regexp.MustCompile(`([a-z])([A-Z])`)

// wordsOf splits a name however it is spelled.
func wordsOf(name string) []string {
	name = limit.Respell(strings.ToLower(camelHump.ReplaceAllString(name, "$1 $2")))
	return strings.FieldsFunc(name, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

// Choose reads one of a few words, or a synonym of one. If none is given, it leaves a choice as it is.
func Choose[T ~string](choice *T, name string, given T, choices []T, synonyms map[T]T) error {
	if given == "" {
		return nil
	}
	word := T(strings.Join(wordsOf(string(given)), "_"))
	if !slices.Contains(choices, word) {
		word = synonyms[word]
	}
	if word == "" {
		words := lists.Map(choices, func(choice T) string { return string(choice) })
		return fault.Invalid("%s cannot be %.80q; use one of: %s", name, given, strings.Join(words, ", "))
	}
	*choice = word
	return nil
}

// DirectionSynonyms name a way of travel by where it starts or ends.
var DirectionSynonyms = map[model.Direction]model.Direction{
	"from_left": model.Right, "from_right": model.Left, "from_top": model.Down, "from_above": model.Down,
	"from_bottom": model.Up, "from_below": model.Up, "left_to_right": model.Right, "right_to_left": model.Left,
	"to_left": model.Left, "to_right": model.Right, "to_top": model.Up, "to_bottom": model.Down,
	"clockwise": model.Right, "anticlockwise": model.Left, "counterclockwise": model.Left,
}

// Override replaces a value with one that was given.
func Override[T any](value **T, given *T) {
	if given != nil {
		*value = given
	}
}
