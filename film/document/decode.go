package document

import (
	"encoding"
	"encoding/json"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/tailscale/hujson"

	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/internal/limit"
	"caskfilm/media/mediatime"
	"caskfilm/timeline"
)

// decoder fills values from JSON, and refuses all that the tools would.
type decoder struct {
	ids     id.Counters
	usedIDs map[string]bool
}

func literal(node hujson.Value) hujson.Literal {
	text, _ := node.Value.(hujson.Literal)
	return text
}

var numberRegexp = regexp.MustCompile(`^(-?(?:0|[1-9]\d*))(?:\.0+|((?:\.\d+)?(?:[eE][-+]?\d+)?))$`)

// number returns a node's number, even one in quotes, without an idle .0. Anything else gives nothing.
func number(node hujson.Value) string {
	const maxDigits = 40
	if match := numberRegexp.FindStringSubmatch(literal(node).String()); match != nil && len(match[0]) <= maxDigits {
		return match[1] + match[2]
	}
	return ""
}

func (d *decoder) decode(node hujson.Value, v reflect.Value, within limit.Range) error {
	if node.Value.Kind() == 'n' && v.Kind() != reflect.Struct {
		return nil
	}
	if v.Kind() == reflect.Pointer {
		v.Set(reflect.New(v.Type().Elem()))
		v = v.Elem()
	}
	setDefaults(v.Addr().Interface())
	if err := d.fill(node, v, within); err != nil {
		return err
	}
	return validate(v.Addr().Interface())
}

func (d *decoder) fill(node hujson.Value, v reflect.Value, within limit.Range) error {
	text := literal(node)
	switch target := v.Addr().Interface().(type) {
	case *mediatime.Ticks:
		if err := checkNumber(number(node), "a number of seconds", within); err != nil {
			return err
		}
		*target = scaleDecimal(number(node), mediatime.Second)
		return nil
	case *mediatime.Speed:
		const drift = 1.01 // a clip that was brought into sync runs a little off its stated speed
		if err := checkNumber(number(node), "a number", limit.Between(timeline.MinSpeed/drift, timeline.MaxSpeed*drift)); err != nil {
			return fault.Invalid("it must be a number from %v to %v", timeline.MinSpeed, timeline.MaxSpeed)
		}
		*target = mediatime.Speed{Source: scaleDecimal(number(node), speedScale), Timeline: speedScale}
		return nil
	case json.Unmarshaler:
		return asInvalid(target.UnmarshalJSON(hujson.Value{Value: node.Value}.Pack()))
	case encoding.TextUnmarshaler:
		return asInvalid(target.UnmarshalText([]byte(text.String())))
	}
	switch v.Kind() {
	case reflect.Struct, reflect.Map:
		return d.object(node, v)
	case reflect.Slice:
		return d.list(node, v, within)
	case reflect.Array:
		return d.tuple(node, v, within)
	case reflect.String:
		return d.text(text, v, within)
	case reflect.Bool:
		v.SetBool(text.Bool())
		return invalidIf(text.Kind() != 't' && text.Kind() != 'f', "it must be true or false")
	}
	if err := checkNumber(number(node), "a number", within); err != nil {
		return err
	}
	return invalidIf(json.Unmarshal([]byte(number(node)), v.Addr().Interface()) != nil, "it must be a whole number")
}

func asInvalid(err error) error { return invalidIf(err != nil, "%v", err) }

func checkNumber(text, noun string, within limit.Range) error {
	if text == "" {
		return fault.Invalid("it must be %s", noun)
	}
	if value, _ := strconv.ParseFloat(text, 64); !within.Contains(value) {
		low, high := within.Bounds()
		return fault.New(fault.OutOfRange, "it is %s, and must be from %v to %v", text, low, high)
	}
	return nil
}

func (d *decoder) object(node hujson.Value, v reflect.Value) error {
	object, ok := node.Value.(*hujson.Object)
	if !ok {
		return fault.Invalid("it must be an object")
	}
	read := d.structField
	if v.Kind() == reflect.Map {
		v.Set(reflect.MakeMap(v.Type()))
		read = d.mapEntry
	}
	seen := map[string]bool{}
	for _, member := range object.Members {
		name := literal(member.Name).String()
		err := invalidIf(seen[name], "it is given twice")
		if err == nil {
			err = read(name, member.Value, v)
		}
		if err != nil {
			return wrapPath(fmt.Sprintf(".%.60s", limit.Printable(name)), member.Name.StartOffset, err)
		}
		seen[name] = true
	}
	return nil
}

func (d *decoder) mapEntry(name string, node hujson.Value, v reflect.Value) error {
	key, value := reflect.New(v.Type().Key()).Elem(), reflect.New(v.Type().Elem()).Elem()
	if err := d.text(hujson.String(name), key, limit.Range{}); err != nil {
		return err
	}
	if err := d.decode(node, value, limit.Range{}); err != nil {
		return err
	}
	v.SetMapIndex(key, value)
	return nil
}

func (d *decoder) structField(name string, node hujson.Value, v reflect.Value) error {
	fields := fieldsOf(v.Type())
	i := slices.IndexFunc(fields, func(f field) bool { return f.name == name })
	if i < 0 {
		i = slices.IndexFunc(fields, func(f field) bool { return f.name == limit.Respell(name) })
	}
	if i < 0 {
		names := fault.List(fields, len(fields), func(f field) string { return f.name })
		return fault.Invalid("there is no such field; the fields here are: %s", names)
	}
	member := v.FieldByIndex(fields[i].index)
	if _, isRange := v.Interface().(mediatime.Range); isRange {
		if end, open := openEnds[literal(node).String()]; open {
			member.SetInt(int64(end))
			return nil
		}
	}
	if err := d.decode(node, member, fields[i].limits); err != nil || name != "id" || member.IsZero() {
		return err
	}
	return d.claimID(member)
}

var openEnds = map[string]mediatime.Ticks{forever: mediatime.Forever, "-" + forever: -mediatime.Forever}

// entityID is any id.
type entityID interface{ Kind() string }

// claimID refuses an id that is not of its kind, or that something else has.
func (d *decoder) claimID(v reflect.Value) error {
	name, kind := v.String(), v.Interface().(entityID).Kind()
	if _, ok := idNumber(kind, name); !ok {
		return fault.Invalid("it must be like %s_1, or left out", kind)
	}
	if d.usedIDs[name] {
		return fault.Invalid("%s is already the id of something else", name)
	}
	d.usedIDs[name] = true
	return nil
}

func idNumber(kind, name string) (int64, bool) {
	n, err := strconv.ParseInt(strings.TrimPrefix(name, kind+"_"), 10, 32)
	return n, err == nil && n > 0 && name == fmt.Sprintf("%s_%d", kind, n)
}

func (d *decoder) list(node hujson.Value, v reflect.Value, within limit.Range) error {
	list, ok := node.Value.(*hujson.Array)
	if !ok {
		return fault.Invalid("it must be a list")
	}
	if err := limit.CheckList("it", len(list.Elements), within.MaxLength(maxListLength)); err != nil {
		return err
	}
	v.Set(reflect.MakeSlice(v.Type(), 0, 0))
	for i, element := range list.Elements {
		item := reflect.New(v.Type().Elem()).Elem()
		err := invalidIf(element.Value.Kind() == 'n', "it is null")
		if err == nil {
			err = d.decode(element, item, limit.Range{})
		}
		if err != nil {
			return wrapPath(fmt.Sprintf("[%d]", i), element.StartOffset, err)
		}
		v.Set(reflect.Append(v, item))
	}
	return nil
}

// tuple reads a list of a set length, such as a point. The limits are for each item.
func (d *decoder) tuple(node hujson.Value, v reflect.Value, within limit.Range) error {
	list, ok := node.Value.(*hujson.Array)
	if !ok || len(list.Elements) != v.Len() {
		return fault.Invalid("it must be a list of %d numbers", v.Len())
	}
	for i, element := range list.Elements {
		if err := d.fill(element, v.Index(i), within); err != nil {
			return wrapPath(fmt.Sprintf("[%d]", i), element.StartOffset, err)
		}
	}
	return nil
}

func (d *decoder) text(given hujson.Literal, v reflect.Value, within limit.Range) error {
	if given.Kind() != '"' {
		return fault.Invalid("it must be text, in double quotes")
	}
	text := given.String()
	if allowed, few := Choices[v.Type()]; few {
		text = limit.Respell(strings.ToLower(strings.TrimSpace(text)))
		if !slices.Contains(allowed, text) {
			return fault.Invalid("it cannot be %.40q; use one of: %s", given.String(), strings.Join(allowed, ", "))
		}
	} else if name, isID := v.Interface().(entityID); isID {
		if n, ok := idNumber(name.Kind(), text); ok {
			d.ids[name.Kind()] = max(d.ids[name.Kind()], n)
		}
	}
	v.SetString(text)
	return checkText(text, within)
}

func checkText(text string, within limit.Range) error {
	if err := limit.CheckText("it", text, within.MaxLength(limit.MaxStoredText)); err != nil {
		return err
	}
	return invalidIf(!limit.IsPrintable(text), "it has a control character: %.80q", text)
}
