// Package entity holds a project's things in copy-on-write tables that remember what was touched.
// Whatever lives in a Table can be stored, undone and reported without further code.
package entity

import (
	"bytes"
	"encoding/json"
	"fmt"
	"iter"
	"maps"
	"slices"

	"github.com/google/btree"

	"caskfilm/internal/fault"
	"caskfilm/internal/id"
)

// Row is an entity as it is stored. A nil Body means that it does not exist.
type Row struct {
	Kind, ID string
	Body     []byte
}

// Change is an entity after an edit, with the body that it had before.
type Change struct {
	Row
	Before []byte
}

// Collection is a table seen by code that does not know its type.
type Collection interface {
	Kind() string
	Len() int
	// Load sets or removes an entity from its stored form.
	Load(row Row) error
	// Changes lists the entities that differ from those the draft began with.
	Changes() ([]Change, error)
}

// Table maps ids to values. Values are replaced whole and never changed in place,
// so a table that is no longer written to is a snapshot that any goroutine may read.
type Table[K id.ID, V any] struct {
	items *btree.BTreeG[item[K, V]]
	// original holds what each touched id had when the draft began; nil for a new one.
	original map[K]*V
}

type item[K id.ID, V any] struct {
	key   K
	value *V
}

// NewTable returns an empty table.
func NewTable[K id.ID, V any]() *Table[K, V] {
	byAge := func(a, b item[K, V]) bool { return id.Compare(a.key, b.key) < 0 }
	return &Table[K, V]{btree.NewG(Degree, byAge), map[K]*V{}}
}

// Degree is the branching of the trees. A draft copies one node of about this size at each level.
const Degree = 16

// CloneTree copies a tree that is no longer written to, in constant time.
func CloneTree[T any](tree *btree.BTreeG[T]) *btree.BTreeG[T] {
	header := *tree // Clone writes to its receiver, which other goroutines may be cloning too
	return header.Clone()
}

// Draft returns a copy to edit, in constant time. The receiver must not be written to again.
func (t *Table[K, V]) Draft() *Table[K, V] {
	return &Table[K, V]{CloneTree(t.items), map[K]*V{}}
}

func (t *Table[K, V]) Kind() string {
	var key K
	return key.Kind()
}

// Len returns the number of entities.
func (t *Table[K, V]) Len() int { return t.items.Len() }

// Get returns the entity with the id, if there is one.
func (t *Table[K, V]) Get(key K) (value V, ok bool) {
	found, ok := t.items.Get(item[K, V]{key: key})
	if !ok {
		return value, false
	}
	return *found.value, true
}

// Shared returns the table's own copy of an entity, or nil, for an index to hold in place of a second one. It must not be changed.
func (t *Table[K, V]) Shared(key K) *V {
	found, _ := t.items.Get(item[K, V]{key: key})
	return found.value
}

// Find is Get for an id that a user gave: the error suggests the nearest one.
func (t *Table[K, V]) Find(key K) (V, error) {
	value, ok := t.Get(key)
	if !ok {
		return value, fault.Unknown(t.Kind(), key, t.Keys())
	}
	return value, nil
}

// Keys yields the ids, oldest first.
func (t *Table[K, V]) Keys() iter.Seq[K] {
	return func(yield func(K) bool) {
		t.items.Ascend(func(it item[K, V]) bool { return yield(it.key) })
	}
}

// Values yields the entities, oldest first.
func (t *Table[K, V]) Values() iter.Seq[V] {
	return func(yield func(V) bool) {
		t.items.Ascend(func(it item[K, V]) bool { return yield(*it.value) })
	}
}

// Put adds or replaces an entity.
func (t *Table[K, V]) Put(key K, value V) {
	old, _ := t.items.ReplaceOrInsert(item[K, V]{key, &value})
	t.touch(key, old.value)
}

// Delete removes an entity if it exists.
func (t *Table[K, V]) Delete(key K) {
	if old, ok := t.items.Delete(item[K, V]{key: key}); ok {
		t.touch(key, old.value)
	}
}

func (t *Table[K, V]) touch(key K, old *V) {
	if _, seen := t.original[key]; !seen {
		t.original[key] = old
	}
}

// Touched lists the ids that this draft has put or deleted, oldest first.
func (t *Table[K, V]) Touched() []K {
	return slices.SortedFunc(maps.Keys(t.original), id.Compare)
}

// Original returns what a touched id held when the draft began, and false if it is new.
func (t *Table[K, V]) Original(key K) (value V, existed bool) {
	old, touched := t.original[key]
	switch {
	case !touched:
		return t.Get(key)
	case old == nil:
		return value, false
	}
	return *old, true
}

func (t *Table[K, V]) Load(row Row) error {
	if row.Body == nil {
		t.Delete(K(row.ID))
		return nil
	}
	var value V
	if err := json.Unmarshal(row.Body, &value); err != nil {
		return fmt.Errorf("%s: %w", row.ID, err)
	}
	t.Put(K(row.ID), value)
	return nil
}

func (t *Table[K, V]) Changes() ([]Change, error) {
	var changes []Change
	for _, key := range t.Touched() {
		current, _ := t.items.Get(item[K, V]{key: key})
		before, err := encode(t.original[key])
		if err != nil {
			return nil, err
		}
		after, err := encode(current.value)
		if err != nil {
			return nil, err
		}
		if !bytes.Equal(before, after) {
			changes = append(changes, Change{Row{t.Kind(), string(key), after}, before})
		}
	}
	return changes, nil
}

func encode[V any](value *V) ([]byte, error) {
	if value == nil {
		return nil, nil
	}
	return json.Marshal(value)
}
