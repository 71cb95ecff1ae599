package timeline

import (
	"reflect"
	"slices"
	"strings"

	"caskfilm/media/effect"
)

// Overrides names, in order, what has been chosen for a clip or a caption track in a version. The rest comes from its original.
// A name is a field's path in JSON, like title.size, or a kind of modifier with any preset that made it, like transform.punch_in.
type Overrides []string

// Has reports whether a name is among them.
func (o Overrides) Has(name string) bool { return slices.Contains(o, name) }

// with returns the overrides with a name, or without it.
func (o Overrides) with(name string, overridden bool) Overrides {
	i, found := slices.BinarySearch(o, name)
	switch {
	case overridden && !found:
		return slices.Concat(o[:i], Overrides{name}, o[i:])
	case !overridden && found:
		return slices.Concat(o[:i], o[i+1:])
	}
	return o
}

// AfterEdit adds the fields that an edit has changed in a struct. One that is set to what the original has follows that again.
func (o Overrides) AfterEdit(was, now, original any) Overrides {
	own := differingFields(now, original)
	for _, name := range differingFields(was, now) {
		o = o.with(name, slices.Contains(own, name))
	}
	return o
}

// Apply gives the struct at a pointer the overridden fields of another.
func (o Overrides) Apply(to, from any) {
	visitFields("", reflect.ValueOf(to).Elem(), reflect.ValueOf(from), func(name string, to, from reflect.Value) {
		if o.Has(name) {
			to.Set(from)
		}
	})
}

func differingFields(a, b any) (names []string) {
	visitFields("", reflect.ValueOf(a), reflect.ValueOf(b), func(name string, a, b reflect.Value) {
		if !reflect.DeepEqual(a.Interface(), b.Interface()) {
			names = append(names, name)
		}
	})
	return names
}

// visitFields pairs the fields of two structs, and of the structs in them. It uses reflection so that a new field needs no code here.
func visitFields(prefix string, a, b reflect.Value, visit func(name string, a, b reflect.Value)) {
	for field := range a.Type().Fields() {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		first, second := a.FieldByIndex(field.Index), b.FieldByIndex(field.Index)
		switch {
		case !field.IsExported():
		case field.Anonymous && field.Type.Kind() == reflect.Struct:
			visitFields(prefix, first, second, visit)
		case field.Type.Kind() == reflect.Struct:
			visitFields(prefix+name+".", first, second, visit)
		case name == "position" || name == "x" || name == "y": // these make sense only together
			visit(prefix+"place", first, second)
		default:
			visit(prefix+name, first, second)
		}
	}
}

// PathOverride is that of a crop's path which someone has corrected or removed.
const PathOverride = string(effect.Follow)

const punchInOverride = string(effect.Transform) + "." + string(effect.PunchIn)

// overrideOf names the modifiers that are overridden together with one.
func overrideOf(m effect.Modifier) string {
	if m.Preset == "" {
		return string(m.Kind)
	}
	return string(m.Kind) + "." + string(m.Preset)
}

// frames reports whether a modifier is a part of a clip's framing, which a version may choose for itself.
func frames(m effect.Modifier) bool {
	return m.Kind == effect.Follow || m.Kind == effect.Transform || m.Kind == effect.Crop || m.Kind == effect.Mask
}

// sameModifiers reports whether two stacks do the same in the modifiers of one override.
func sameModifiers(override string, a, b effect.Stack) bool {
	belongs := func(m effect.Modifier) bool { return overrideOf(m) == override }
	return reflect.DeepEqual(a.Keep(belongs).Canonical(), b.Keep(belongs).Canonical())
}
