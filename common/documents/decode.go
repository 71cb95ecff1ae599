package documents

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
)

// decoder fills values from JSON, and refuses all that the tools would.
type decoder struct {
	Dialect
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
	d.SetDefaults(v.Addr().Interface())
	if err := d.fill(node, v, within); err != nil {
		return err
	}
	return d.Validate(v.Addr().Interface())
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
		if err := checkNumber(number(node), "a number", limit.Between(d.MinSpeed/drift, d.MaxSpeed*drift)); err != nil {
			return fault.Invalid("it must be a number from %v to %v", d.MinSpeed, d.MaxSpeed)
		}
		*target = mediatime.Speed{Source: scaleDecimal(number(node), speedScale), Timeline: speedScale}
		return nil
	case json.Unmarshaler:
		plain := hujson.Value{Value: node.Value}.Clone()
		plain.Standardize()
		return asInvalid(target.UnmarshalJSON(plain.Pack()))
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
		return InvalidIf(text.Kind() != 't' && text.Kind() != 'f', "it must be true or false")
	}
	if err := checkNumber(number(node), "a number", within); err != nil {
		return err
	}
	return InvalidIf(json.Unmarshal([]byte(number(node)), v.Addr().Interface()) != nil, "it must be a whole number")
}

func asInvalid(err error) error { return InvalidIf(err != nil, "%v", err) }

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
		err := InvalidIf(seen[name], "it is given twice")
		if err == nil {
			err = read(name, member.Value, v)
		}
		if err != nil {
			return WrapPath(fmt.Sprintf(".%.60s", limit.Printable(name)), member.Name.StartOffset, err)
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

func (d *decoder) list(node hujson.Value, v reflect.Value, within limit.Range) error {
	list, ok := node.Value.(*hujson.Array)
	if !ok {
		return fault.Invalid("it must be a list")
	}
	if err := limit.CheckList("it", len(list.Elements), within.MaxLength(d.MaxListLength)); err != nil {
		return err
	}
	v.Set(reflect.MakeSlice(v.Type(), 0, 0))
	for i, element := range list.Elements {
		item := reflect.New(v.Type().Elem()).Elem()
		err := InvalidIf(element.Value.Kind() == 'n', "it is null")
		if err == nil {
			err = d.decode(element, item, limit.Range{})
		}
		if err != nil {
			return WrapPath(fmt.Sprintf("[%d]", i), element.StartOffset, err)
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
			return WrapPath(fmt.Sprintf("[%d]", i), element.StartOffset, err)
		}
	}
	return nil
}

func (d *decoder) text(given hujson.Literal, v reflect.Value, within limit.Range) error {
	if given.Kind() != '"' {
		return fault.Invalid("it must be text, in double quotes")
	}
	text := given.String()
	if allowed, few := d.Choices[v.Type()]; few {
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
	return InvalidIf(!limit.IsPrintable(text), "it has a control character: %.80q", text)
}

// CheckTexts holds each text of a struct to its limit.
func CheckTexts(value any) error {
	v := reflect.ValueOf(value)
	for _, f := range fieldsOf(v.Type()) {
		if member := reflect.Indirect(v.FieldByIndex(f.index)); member.Kind() == reflect.String {
			if err := checkText(member.String(), f.limits); err != nil {
				return err
			}
		}
	}
	return nil
}
