package cache

import (
	"bufio"
	"encoding/gob"
	"io"
)

// Memo returns the value stored under a key, or computes and stores it.
// The value is returned even when the cache has no room for it.
func Memo[T any](c *Cache, key Key, compute func() (T, error)) (T, error) {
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
