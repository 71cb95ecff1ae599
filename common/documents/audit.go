package documents

import (
	"encoding"
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
)

// Audit lists what could not be read or checked in a type of document. The app's tests call it, since a stored type is in its
// document as soon as it exists. The types of text that it checks in some other way are passed over.
func (d Dialect) Audit(document reflect.Type, checkedElsewhere ...reflect.Type) (faults []string) {
	seen := map[reflect.Type]bool{}
	var visit func(reflect.Type)
	visit = func(of reflect.Type) {
		switch value := reflect.New(of).Interface(); value.(type) {
		case json.Unmarshaler, encoding.TextUnmarshaler, entityID:
			return
		}
		if seen[of] {
			return
		}
		seen[of] = true
		switch of.Kind() {
		case reflect.Map:
			visit(of.Key())
			fallthrough
		case reflect.Pointer, reflect.Slice, reflect.Array:
			visit(of.Elem())
		case reflect.Struct:
			names := map[string]bool{}
			for _, f := range fieldsOf(of) {
				if names[f.name] {
					faults = append(faults, fmt.Sprintf("%s has two fields called %s", of, f.name))
				}
				names[f.name] = true
				visit(of.FieldByIndex(f.index).Type)
			}
		case reflect.String:
			if d.Choices[of] == nil && !slices.Contains(checkedElsewhere, of) {
				faults = append(faults, fmt.Sprintf("any text would be taken for a %s; add its values to Choices", of))
			}
		case reflect.Interface:
			faults = append(faults, fmt.Sprintf("the decoder cannot read a %s", of))
		}
	}
	visit(document)
	return faults
}
