// Package entity holds a project's things in copy-on-write tables that remember what was touched.
// Whatever lives in a Table can be stored, undone and reported without further code.
package entity

import (
	"iter"
	"reflect"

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
	// Require refuses an id that names nothing. The error suggests the nearest one.
	Require(key string) error
	// CheckTouched refuses an entity that the draft has put out of a declared range, or made to name what the collections do not have.
	CheckTouched(collections []Collection) error
}

// Table maps ids to values. Values are replaced whole and never changed in place,
// so a table that is no longer written to is a snapshot that any goroutine may read.
type Table[K id.ID, V any] struct{ tree }

// NewTable returns an empty table.
func NewTable[K id.ID, V any]() *Table[K, V] {
	var key K
	return &Table[K, V]{newTree(key.Kind(), reflect.TypeFor[V]())}
}

// Draft returns a copy to edit, in constant time. The receiver must not be written to again.
func (t *Table[K, V]) Draft() *Table[K, V] { return &Table[K, V]{t.draft()} }

// Get returns the entity with the id, if there is one.
func (t *Table[K, V]) Get(key K) (value V, ok bool) {
	if shared := t.Shared(key); shared != nil {
		return *shared, true
	}
	return value, false
}

// Shared returns the table's own copy of an entity, or nil, for an index to hold in place of a second one. It must not be changed.
func (t *Table[K, V]) Shared(key K) *V {
	value, _ := t.get(string(key)).(*V)
	return value
}

// Find is Get for an id that a user gave: the error suggests the nearest one.
func (t *Table[K, V]) Find(key K) (V, error) {
	value, _ := t.Get(key)
	return value, t.Require(string(key))
}

// Keys yields the ids, oldest first.
func (t *Table[K, V]) Keys() iter.Seq[K] {
	return func(yield func(K) bool) {
		t.items.Ascend(func(it item) bool { return yield(K(it.key)) })
	}
}

// Values yields the entities, oldest first.
func (t *Table[K, V]) Values() iter.Seq[V] {
	return func(yield func(V) bool) {
		t.items.Ascend(func(it item) bool { return yield(*it.value.(*V)) })
	}
}

// Put adds or replaces an entity.
func (t *Table[K, V]) Put(key K, value V) { t.put(string(key), &value) }

// Delete removes an entity if it exists.
func (t *Table[K, V]) Delete(key K) { t.delete(string(key)) }

// Touched lists the ids that this draft has put or deleted, oldest first.
func (t *Table[K, V]) Touched() (keys []K) {
	for _, key := range t.touched() {
		keys = append(keys, K(key))
	}
	return keys
}

// Original returns what a touched id held when the draft began, and false if it is new.
func (t *Table[K, V]) Original(key K) (value V, existed bool) {
	if old, ok := t.before(string(key)).(*V); ok {
		return *old, true
	}
	return value, false
}
