package raster

import "slices"

// frameCache keeps values that are costly to make for as long as each frame asks for them.
type frameCache[T any] []*cacheEntry[T]

type cacheEntry[T any] struct {
	value      T
	generation int
}

// find returns the value that fits. If none does, it returns one to overwrite, whose memory may be used again.
func (s *frameCache[T]) find(generation int, fits func(*T) bool) (value *T, found bool) {
	at := slices.IndexFunc(*s, func(e *cacheEntry[T]) bool { return fits(&e.value) })
	found = at >= 0
	if !found {
		at = slices.IndexFunc(*s, func(e *cacheEntry[T]) bool { return e.generation < generation-1 })
	}
	if at < 0 {
		at, *s = len(*s), append(*s, &cacheEntry[T]{})
	}
	(*s)[at].generation = generation
	return &(*s)[at].value, found
}
