package documents

import (
	"cmp"
	"reflect"
	"slices"
	"strings"
	"sync"

	"caskfilm/internal/limit"
)

// field is one that a document has.
type field struct {
	name  string
	index []int
	// always fields are written even when they are 0 or an empty list.
	always bool
	limits limit.Range
}

var fieldCache sync.Map // of reflect.Type to []field

// fieldsOf goes by json tags, and takes in the fields of embedded types but for those that their omit tags name.
func fieldsOf(t reflect.Type) (fields []field) {
	if known, ok := fieldCache.Load(t); ok {
		return known.([]field)
	}
	for f := range t.Fields() {
		name, options, _ := strings.Cut(f.Tag.Get("json"), ",")
		if f.Anonymous && name == "" {
			for _, inner := range fieldsOf(f.Type) {
				inner.index = slices.Concat(f.Index, inner.index)
				if !slices.Contains(strings.Fields(f.Tag.Get("omit")), inner.name) {
					fields = append(fields, inner)
				}
			}
		} else if f.IsExported() && name != "-" {
			fields = append(fields, field{name: cmp.Or(name, f.Name), index: f.Index, always: options == "", limits: limit.Of(f)})
		}
	}
	fieldCache.Store(t, fields)
	return fields
}
