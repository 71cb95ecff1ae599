package entity

import (
	"cmp"
	"reflect"
	"strings"
	"sync"

	"caskfilm/internal/limit"
)

// rule is what the tags of one field ask of it:
//
//	min, max       bound a number, a time in seconds, each number of an array, or the length of a text or a list
//	ref:"true"     an id, or each id of a list, names an entity that exists
//	check:"input"  the ranges in this field bind only what people and agents write: a file or an edit's arithmetic may pass them
//
// A field that holds its zero value was left out, and breaks no rule.
type rule struct {
	index int
	// name is the field's in JSON, and owner the struct that declares it.
	name   string
	owner  reflect.Type
	limits limit.Range
	// refKind is the kind of entity that a ref names.
	refKind string
}

var knownRules sync.Map // of reflect.Type to []rule

// rulesOf lists the fields of a struct that have rules, or have some inside them.
func rulesOf(t reflect.Type) []rule {
	if known, ok := knownRules.Load(t); ok {
		return known.([]rule)
	}
	var rules []rule
	for field := range t.Fields() {
		if !hasRules(field, map[reflect.Type]bool{}) {
			continue
		}
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		r := rule{index: field.Index[0], name: cmp.Or(name, field.Name), owner: t, limits: limit.Of(field)}
		if isRef(field) {
			r.refKind = reflect.Zero(itemType(field.Type)).Interface().(interface{ Kind() string }).Kind()
		}
		rules = append(rules, r)
	}
	knownRules.Store(t, rules)
	return rules
}

func isRef(field reflect.StructField) bool { return field.Tag.Get("ref") == "true" }

func hasRules(field reflect.StructField, seen map[reflect.Type]bool) bool {
	if field.Tag.Get("check") == "input" {
		return false
	}
	if isRef(field) || limit.Of(field).Declared() {
		return true
	}
	t := itemType(field.Type)
	if t.Kind() != reflect.Struct || seen[t] {
		return false
	}
	seen[t] = true
	for inner := range t.Fields() {
		if hasRules(inner, seen) {
			return true
		}
	}
	return false
}

// itemType looks through pointers, lists and maps.
func itemType(t reflect.Type) reflect.Type {
	switch t.Kind() {
	case reflect.Pointer, reflect.Slice, reflect.Array, reflect.Map:
		return itemType(t.Elem())
	}
	return t
}
