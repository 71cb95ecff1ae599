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

// Table maps ids to values. Values are replaced whole and never changed in place, so a table that is no longer written to
// is a snapshot that any goroutine may read. It is an interface for the reason that [BTree] is.
type Table[K id.ID, V any] interface {
	Collection
	// Draft returns a copy to edit, in constant time. The receiver must not be written to again.
	Draft() Table[K, V]
	// Get returns the entity with the id, if there is one.
	Get(key K) (V, bool)
	// Shared returns the table's own copy of an entity, or nil, for an index to hold in place of a second one. It must not be changed.
	Shared(key K) *V
	// Find is Get for an id that a user gave: the error suggests the nearest one.
	Find(key K) (V, error)
	// Keys yields the ids, oldest first.
	Keys() iter.Seq[K]
	// Values yields the entities, oldest first.
	Values() iter.Seq[V]
	// Put adds or replaces an entity.
	Put(key K, value V)
	// Delete removes an entity if it exists.
	Delete(key K)
	// Touched lists the ids that this draft has put or deleted, oldest first.
	Touched() []K
	// Original returns what a touched id held when the draft began, and false if it is new.
	Original(key K) (V, bool)
}

// NewTable returns an empty table.
func NewTable[K id.ID, V any]() Table[K, V] {
	var key K
	return &table[K, V]{newTree(key.Kind(), reflect.TypeFor[V]())}
}

type table[K id.ID, V any] struct{ tree }

func (t *table[K, V]) Draft() Table[K, V] { return &table[K, V]{t.draft()} }

func (t *table[K, V]) Get(key K) (value V, ok bool) {
	if shared := t.Shared(key); shared != nil {
		return *shared, true
	}
	return value, false
}

func (t *table[K, V]) Shared(key K) *V {
	value, _ := t.get(string(key)).(*V)
	return value
}

func (t *table[K, V]) Find(key K) (V, error) {
	value, _ := t.Get(key)
	return value, t.Require(string(key))
}

func (t *table[K, V]) Keys() iter.Seq[K] {
	return func(yield func(K) bool) {
		t.items.Ascend(func(it item) bool { return yield(K(it.key)) })
	}
}

func (t *table[K, V]) Values() iter.Seq[V] {
	return func(yield func(V) bool) {
		t.items.Ascend(func(it item) bool { return yield(*it.value.(*V)) })
	}
}

func (t *table[K, V]) Put(key K, value V) { t.put(string(key), &value) }

func (t *table[K, V]) Delete(key K) { t.delete(string(key)) }

func (t *table[K, V]) Touched() (keys []K) {
	for _, key := range t.touched() {
		keys = append(keys, K(key))
	}
	return keys
}

func (t *table[K, V]) Original(key K) (value V, existed bool) {
	if old, ok := t.before(string(key)).(*V); ok {
		return *old, true
	}
	return value, false
}
