// Package lru is a cache in memory that drops what was least recently used.
package lru

import library "github.com/hashicorp/golang-lru/v2"

// Cache is safe for many goroutines. It is an interface because Go compiles a generic type's methods again in each package
// that can see it, even through a private field.
type Cache[K comparable, V any] interface {
	Get(key K) (value V, ok bool)
	Peek(key K) (value V, ok bool)
	Add(key K, value V) (evicted bool)
	PeekOrAdd(key K, value V) (previous V, ok, evicted bool)
	Remove(key K) (present bool)
	RemoveOldest() (key K, value V, ok bool)
	// Keys and Values go from the oldest to the newest.
	Keys() []K
	Values() []V
}

// New returns an empty cache with room for some entries.
func New[K comparable, V any](size int) Cache[K, V] {
	cache, _ := library.New[K, V](max(size, 1)) // it refuses only a size under 1
	return cache
}
