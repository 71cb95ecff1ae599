package paint

import (
	"sync"

	"caskfilm/internal/fault"
	"caskfilm/media/display"
	"caskfilm/media/paint/scan"
)

// lazy is a value that is worked out by the first tile to need it, if any does.
type lazy[T any] struct {
	once  sync.Once
	value T
	err   error
	// used is the last frame that named it.
	used int
}

func (l *lazy[T]) get(compute func() (T, error)) (T, error) {
	l.once.Do(func() {
		// Other goroutines are waiting, and must see a panic as a failure.
		l.err = fault.Catch(func() (err error) {
			l.value, err = compute()
			return err
		})
	})
	return l.value, l.err
}

// cache holds values by a digest of all that they are made from, for as long as frames go on naming them.
type cache[T any] struct {
	entries map[display.Digest]*lazy[T]
	frame   int
}

func newCache[T any]() cache[T] { return cache[T]{entries: map[display.Digest]*lazy[T]{}} }

func (c *cache[T]) entry(key display.Digest) *lazy[T] {
	entry := c.entries[key]
	if entry == nil {
		entry = new(lazy[T])
		c.entries[key] = entry
	}
	entry.used = c.frame
	return entry
}

// endFrame releases the values that have been idle for more than some frames.
func (c *cache[T]) endFrame(idle int, release func(T)) {
	for key, entry := range c.entries {
		if c.frame-entry.used > idle {
			release(entry.value)
			delete(c.entries, key)
		}
	}
	c.frame++
}

type caches struct {
	boundaries cache[*scan.Boundary]
	coverages  cache[*scan.Coverage]
	pictures   cache[*picture]
}

func newCaches() *caches {
	return &caches{boundaries: newCache[*scan.Boundary](), coverages: newCache[*scan.Coverage](), pictures: newCache[*picture]()}
}

func (c *caches) endFrame() {
	c.boundaries.endFrame(2, func(*scan.Boundary) {})
	c.pictures.endFrame(0, (*picture).release)
	c.coverages.endFrame(0, func(coverage *scan.Coverage) {
		if coverage != nil {
			spareCoverages.Put(coverage)
		}
	})
}
