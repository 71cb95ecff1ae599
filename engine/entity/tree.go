package entity

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"github.com/google/btree"

	"caskfilm/internal/fault"
	"caskfilm/internal/id"
)

// tree is a table without its types. Go compiles a generic type anew in each package that can see it,
// and with a B-tree for each kind of entity, that would be nine tenths of the work of compiling most of them.
type tree struct {
	items *btree.BTreeG[item]
	// original holds what each touched id had when the draft began; nil for a new one.
	original map[string]any
}

type item struct {
	key string
	// value points to the entity.
	value any
}

// Degree is the branching of the trees. A draft copies one node of about this size at each level.
const Degree = 16

// CloneTree copies a tree that is no longer written to, in constant time.
func CloneTree[T any](tree *btree.BTreeG[T]) *btree.BTreeG[T] {
	header := *tree // Clone writes to its receiver, which other goroutines may be cloning too
	return header.Clone()
}

func newTree() tree {
	byAge := func(a, b item) bool { return id.Compare(a.key, b.key) < 0 }
	return tree{btree.NewG(Degree, byAge), map[string]any{}}
}

func (t tree) draft() tree { return tree{CloneTree(t.items), map[string]any{}} }

func (t tree) get(key string) any {
	found, _ := t.items.Get(item{key: key})
	return found.value
}

func (t tree) before(key string) any {
	if old, touched := t.original[key]; touched {
		return old
	}
	return t.get(key)
}

func (t tree) put(key string, value any) {
	old, _ := t.items.ReplaceOrInsert(item{key, value})
	t.touch(key, old.value)
}

func (t tree) delete(key string) {
	if old, ok := t.items.Delete(item{key: key}); ok {
		t.touch(key, old.value)
	}
}

func (t tree) touch(key string, old any) {
	if _, seen := t.original[key]; !seen {
		t.original[key] = old
	}
}

func (t tree) touched() []string { return slices.SortedFunc(maps.Keys(t.original), id.Compare) }

func (t tree) unknown(kind, key string) error {
	return fault.Unknown(kind, key, func(yield func(string) bool) {
		t.items.Ascend(func(it item) bool { return yield(it.key) })
	})
}

// load reads a row into a new value, and puts that in the tree.
func (t tree) load(row Row, value any) error {
	if row.Body == nil {
		t.delete(row.ID)
		return nil
	}
	if err := json.Unmarshal(row.Body, value); err != nil {
		return fmt.Errorf("%s: %w", row.ID, err)
	}
	t.put(row.ID, value)
	return nil
}

func (t tree) changes(kind string) ([]Change, error) {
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
			changes = append(changes, Change{Row: Row{Kind: kind, ID: key, Body: after}, Before: before})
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
