package export

import (
	"maps"
	"slices"
	"sync"

	"caskfilm/internal/cache"
	"caskfilm/library/decode"
)

// damageLog records sources with stretches that could not be decoded. The export goes on, since nothing
// can bring those back. What was made from them is not kept, so that the next export judges afresh what it plays.
type damageLog struct {
	mu    sync.Mutex
	files map[string]bool
	keys  []cache.Key
}

func (d *damageLog) record(source *decode.Source, made ...cache.Key) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.files == nil {
		d.files = map[string]bool{}
	}
	d.files[source.Path] = true
	d.keys = append(d.keys, made...)
}

// affects reports whether an entry of the cache was made from such a source.
func (d *damageLog) affects(key cache.Key) bool {
	d.mu.Lock()
	defer d.mu.Unlock()
	return slices.Contains(d.keys, key)
}

// evict removes those entries from the cache once the work is over, and returns the warnings.
func (d *damageLog) evict(c *cache.Cache) (warnings []string) {
	for _, key := range d.keys {
		c.Remove(key)
	}
	for _, path := range slices.Sorted(maps.Keys(d.files)) {
		warnings = append(warnings, DamageWarning(path))
	}
	return warnings
}

// DamageWarning tells of a file that could not be wholly decoded.
func DamageWarning(path string) string {
	return path + " is damaged: where it cannot be decoded, the film holds a frame, is smeared or is silent"
}
