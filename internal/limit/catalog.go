package limit

import (
	"cmp"
	"reflect"
	"strings"
)

// Catalog has the ranges of stored fields, under names like scenes.Light.Intensity.
type Catalog map[string]Range

// CatalogOf lists the fields of a type, and of all the types inside it, that have a range. Every text has one.
func CatalogOf(root reflect.Type) Catalog {
	catalog := Catalog{}
	catalog.add(root, map[reflect.Type]bool{})
	return catalog
}

func (c Catalog) add(t reflect.Type, seen map[reflect.Type]bool) {
	if seen[t] {
		return
	}
	seen[t] = true
	switch t.Kind() {
	case reflect.Pointer, reflect.Slice, reflect.Array, reflect.Map:
		c.add(t.Elem(), seen)
	case reflect.Struct:
		owner, _, _ := strings.Cut(t.String(), "[") // without type arguments
		for field := range t.Fields() {
			r := Of(field)
			if field.Type.Kind() == reflect.String && r.Max == nil {
				r.Max = new(float64(MaxStoredText))
			}
			if r.Declared() {
				c[owner+"."+field.Name] = r
			}
			c.add(field.Type, seen)
		}
	}
}

// Of returns an argument's range. An end that it does not declare comes from the stored field that its like tag names.
// It panics if there is no such field.
func (c Catalog) Of(argument reflect.StructField) Range {
	own := Of(argument)
	name, isLike := argument.Tag.Lookup("like")
	if !isLike {
		return own
	}
	stored, known := c[name]
	if !known {
		panic("limit: " + argument.Name + " is like " + name + ", which is not a stored field with a range")
	}
	return Range{Min: cmp.Or(own.Min, stored.Min), Max: cmp.Or(own.Max, stored.Max)}
}
