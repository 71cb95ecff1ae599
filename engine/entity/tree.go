package entity

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"

	"caskfilm/internal/fault"
	"caskfilm/internal/id"
)

// tree is a table without its types, which keeps the generic code small.
type tree struct {
	kind       string
	entityType reflect.Type
	items      BTree[item]
	// original holds what each touched id had when the draft began; nil for a new one.
	original map[string]any
}

type item struct {
	key string
	// value points to the entity.
	value any
}

func newTree(kind string, entityType reflect.Type) tree {
	byAge := func(a, b item) bool { return id.Compare(a.key, b.key) < 0 }
	return tree{kind: kind, entityType: entityType, items: NewBTree(byAge), original: map[string]any{}}
}

func (t *tree) draft() tree {
	return tree{kind: t.kind, entityType: t.entityType, items: t.items.Draft(), original: map[string]any{}}
}

// Kind is the word that its ids start with.
func (t *tree) Kind() string { return t.kind }

// Len returns the number of entities.
func (t *tree) Len() int { return t.items.Len() }

func (t *tree) get(key string) any {
	found, _ := t.items.Get(item{key: key})
	return found.value
}

func (t *tree) before(key string) any {
	if old, touched := t.original[key]; touched {
		return old
	}
	return t.get(key)
}

func (t *tree) put(key string, value any) {
	old, _ := t.items.ReplaceOrInsert(item{key, value})
	t.touch(key, old.value)
}

func (t *tree) delete(key string) {
	if old, ok := t.items.Delete(item{key: key}); ok {
		t.touch(key, old.value)
	}
}

func (t *tree) touch(key string, old any) {
	if _, seen := t.original[key]; !seen {
		t.original[key] = old
	}
}

func (t *tree) touched() []string { return slices.SortedFunc(maps.Keys(t.original), id.Compare) }

func (t *tree) Require(key string) error {
	if t.get(key) != nil {
		return nil
	}
	return fault.Unknown(t.kind, key, func(yield func(string) bool) {
		t.items.Ascend(func(it item) bool { return yield(it.key) })
	})
}

func (t *tree) Load(row Row) error {
	if row.Body == nil {
		t.delete(row.ID)
		return nil
	}
	value := reflect.New(t.entityType).Interface()
	if err := json.Unmarshal(row.Body, value); err != nil {
		return fmt.Errorf("%s: %w", row.ID, err)
	}
	t.put(row.ID, value)
	return nil
}

func (t *tree) Changes() ([]Change, error) {
	var changes []Change
	for _, key := range t.touched() {
		before, err := encode(t.original[key])
		if err != nil {
			return nil, err
		}
		after, err := encode(t.get(key))
		if err != nil {
			return nil, err
		}
		if !bytes.Equal(before, after) {
			changes = append(changes, Change{Row: Row{Kind: t.kind, ID: key, Body: after}, Before: before})
		}
	}
	return changes, nil
}

func encode(value any) ([]byte, error) {
	if value == nil {
		return nil, nil
	}
	return json.Marshal(value)
}
