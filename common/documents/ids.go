package documents

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"caskfilm/internal/fault"
	"caskfilm/internal/id"
)

// entityID is any id.
type entityID interface{ Kind() string }

// claimID refuses an id that is not of its kind, or that something else has.
func (d *decoder) claimID(v reflect.Value) error {
	name, kind := v.String(), v.Interface().(entityID).Kind()
	if _, ok := idNumber(kind, name); !ok {
		return fault.Invalid("it must be like %s_1, or left out", kind)
	}
	if d.usedIDs[name] && !slices.Contains(d.SharedIDs, kind) {
		return fault.Invalid("%s is already the id of something else", name)
	}
	d.usedIDs[name] = true
	return nil
}

func idNumber(kind, name string) (int64, bool) {
	n, err := strconv.ParseInt(strings.TrimPrefix(name, kind+"_"), 10, 32)
	return n, err == nil && n > 0 && name == fmt.Sprintf("%s_%d", kind, n)
}

// IsID tells an id from a path or a name that stands in its place.
func IsID[T id.ID](name T) bool {
	_, ok := idNumber(name.Kind(), string(name))
	return ok
}

// IDOrNext gives an id to what a document left without one.
func IDOrNext[T id.ID](name T, ids id.Counters) T {
	if name == "" {
		return id.Next[T](ids)
	}
	return name
}
