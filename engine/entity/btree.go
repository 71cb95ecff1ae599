package entity

import "github.com/google/btree"

// BTree is an ordered set that is copied on write. It is an interface because Go compiles a generic type's methods again
// in each package that can see it, even through a private field.
type BTree[T any] interface {
	// Draft copies a tree that is no longer written to, in constant time.
	Draft() BTree[T]
	Len() int
	Get(key T) (T, bool)
	ReplaceOrInsert(item T) (T, bool)
	Delete(item T) (T, bool)
	Ascend(visit btree.ItemIteratorG[T])
	AscendRange(from, before T, visit btree.ItemIteratorG[T])
	AscendGreaterOrEqual(from T, visit btree.ItemIteratorG[T])
	DescendLessOrEqual(from T, visit btree.ItemIteratorG[T])
}

// NewBTree returns an empty one.
func NewBTree[T any](less func(a, b T) bool) BTree[T] {
	const degree = 16 // a draft copies one node of about this size at each level
	return bTree[T]{btree.NewG(degree, less)}
}

type bTree[T any] struct{ *btree.BTreeG[T] }

func (t bTree[T]) Draft() BTree[T] {
	header := *t.BTreeG // Clone writes to its receiver, which other goroutines may be cloning too
	return bTree[T]{header.Clone()}
}
