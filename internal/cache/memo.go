package cache

import (
	"bufio"
	"encoding/gob"
	"io"
	"reflect"
	"slices"
	"sync"
)

// Memo returns the value stored under a key, or computes and stores it.
// The value is returned even when the cache has no room for it.
func Memo[T any](c *Cache, key Key, compute func() (T, error)) (T, error) {
	key = KeyOf(key, LayoutOf[T]())
	if entry, ok := c.Open(key); ok {
		defer entry.Close()
		var value T
		if gob.NewDecoder(bufio.NewReader(entry)).Decode(&value) == nil {
			return value, nil
		}
	}
	value, err := compute()
	if err == nil {
		_ = c.Put(key, func(w io.Writer) error { return gob.NewEncoder(w).Encode(value) })
	}
	return value, err
}

var layouts sync.Map // of reflect.Type to Key

// LayoutOf is a key of the names and kinds in a type, for entries that are stored with gob.
// Gob matches fields by name, so without it a field that was added or renamed would be read from an older entry as zero.
func LayoutOf[T any]() Key {
	t := reflect.TypeFor[T]()
	if known, ok := layouts.Load(t); ok {
		return known.(Key)
	}
	layout := KeyOf(describe(t, map[reflect.Type]bool{}))
	layouts.Store(t, layout)
	return layout
}

func describe(t reflect.Type, within map[reflect.Type]bool) []string {
	words := []string{t.Kind().String()}
	if within[t] {
		return words
	}
	within[t] = true
	defer delete(within, t)
	switch t.Kind() {
	case reflect.Pointer, reflect.Slice, reflect.Array:
		words = append(words, describe(t.Elem(), within)...)
	case reflect.Map:
		words = slices.Concat(words, describe(t.Key(), within), describe(t.Elem(), within))
	case reflect.Struct:
		for field := range t.Fields() {
			if field.IsExported() {
				words = slices.Concat(words, []string{field.Name}, describe(field.Type, within))
			}
		}
	}
	return words
}
