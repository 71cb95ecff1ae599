package entity

import (
	"fmt"
	"reflect"
	"slices"

	"caskfilm/internal/fault"
	"caskfilm/internal/limit"
	"caskfilm/media/mediatime"
)

// CheckReferences refuses an entity, stored or not, whose ref fields name something that the collections do not have.
func CheckReferences(value any, collections []Collection) error {
	for _, found := range violationsOf(value, collections) {
		if found.missing != "" {
			return found.err
		}
	}
	return nil
}

// CheckTouched refuses a violation that a touched entity did not have when the draft began. What was stored stays editable.
func (t *tree) CheckTouched(collections []Collection) error {
	if t.entityType.Kind() != reflect.Struct || len(rulesOf(t.entityType)) == 0 {
		return nil
	}
	for _, key := range t.touched() {
		now := violationsOf(t.get(key), collections)
		if len(now) == 0 {
			continue
		}
		excused := violationsOf(t.original[key], collections)
		for _, found := range now {
			i := slices.IndexFunc(excused, found.same)
			if i < 0 {
				return fmt.Errorf("%s: %w", key, found.err)
			}
			excused = slices.Delete(excused, i, i+1)
		}
	}
	return nil
}

// violation is a field that is out of range, or that names a missing entity.
type violation struct {
	rule    rule
	missing string
	err     error
}

func (v violation) same(other violation) bool {
	return v.rule.owner == other.rule.owner && v.rule.index == other.rule.index && v.missing == other.missing
}

func violationsOf(value any, collections []Collection) []violation {
	c := checker{collections: collections}
	c.walk(reflect.ValueOf(value), rule{})
	return c.found
}

type checker struct {
	collections []Collection
	found       []violation
}

// walk checks a value against the rule of its field, and the structs inside it against their own.
func (c *checker) walk(v reflect.Value, r rule) {
	switch v.Kind() {
	case reflect.Invalid: // a nil pointer, or an entity that does not exist
	case reflect.Pointer:
		c.walk(v.Elem(), r)
	case reflect.Struct:
		for _, inner := range rulesOf(v.Type()) {
			if field := v.Field(inner.index); !field.IsZero() {
				c.walk(field, inner)
			}
		}
	case reflect.Slice, reflect.Map:
		c.note(r, "", limit.CheckList(r.name, v.Len(), r.limits.MaxLength(v.Len())))
		r.limits = limit.Range{}
		fallthrough
	case reflect.Array:
		for _, item := range v.Seq2() {
			c.walk(item, r)
		}
	case reflect.String:
		if r.refKind != "" && v.Len() > 0 {
			c.note(r, v.String(), c.require(r.refKind, v.String()))
		} else if r.limits.Declared() {
			c.note(r, "", limit.CheckText(r.name, v.String(), r.limits.MaxLength(limit.MaxStoredText)))
		}
	default:
		if r.limits.Declared() {
			c.note(r, "", r.limits.CheckNumber(r.name, numberOf(v)))
		}
	}
}

func (c *checker) note(r rule, missing string, err error) {
	if err != nil {
		c.found = append(c.found, violation{rule: r, missing: missing, err: err})
	}
}

func (c *checker) require(kind, key string) error {
	for _, collection := range c.collections {
		if collection.Kind() == kind {
			return collection.Require(key)
		}
	}
	return fault.New(fault.Internal, "%s is of an unknown kind, %q", key, kind)
}

func numberOf(v reflect.Value) float64 {
	switch {
	case v.Type() == reflect.TypeFor[mediatime.Ticks]():
		return float64(v.Int()) / float64(mediatime.Second)
	case v.CanInt():
		return float64(v.Int())
	case v.CanUint():
		return float64(v.Uint())
	}
	return v.Float()
}
