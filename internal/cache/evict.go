package cache

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

const (
	draftPrefix = "draft-"
	// A draft that has not been written to for this long was left by a crash.
	maxDraftAge = time.Hour
)

// Usage is how full a cache is.
type Usage struct {
	Dir     string `json:"path"`
	Entries int    `json:"entries"`
	Bytes   int64  `json:"bytes"`
	Limit   int64  `json:"limit_bytes"`
}

type entryInfo struct {
	path string
	size int64
	used time.Time
}

// Usage measures the cache.
func (c *Cache) Usage() Usage {
	_, usage := c.scan()
	return usage
}

// Trim evicts the entries used longest ago until the cache is within its limit.
func (c *Cache) Trim() Usage { return c.shrink(c.limit) }

// Close trims the cache if this process has added to it. Short-lived processes never write enough to trim on the way.
func (c *Cache) Close() {
	if c.written.Load() > 0 {
		c.Trim()
	}
}

// Clear evicts everything that running work is not using.
func (c *Cache) Clear() Usage { return c.shrink(0) }

func (c *Cache) shrink(limit int64) Usage {
	c.written.Store(0)
	inUseSince := c.sweepWorkspaces()
	entries, usage := c.scan()
	slices.SortFunc(entries, func(a, b entryInfo) int { return a.used.Compare(b.used) })
	for _, entry := range entries {
		if usage.Bytes <= limit {
			break
		}
		// The time is read again, because work may have claimed the entry since the scan.
		if info, err := os.Stat(entry.path); err != nil || !info.ModTime().Before(inUseSince) {
			continue
		}
		if os.Remove(entry.path) == nil {
			usage.Entries--
			usage.Bytes -= entry.size
		}
	}
	return usage
}

func (c *Cache) scan() ([]entryInfo, Usage) {
	var entries []entryInfo
	usage := Usage{Dir: c.dir, Limit: c.limit}
	// Other processes add and remove entries during the walk, so errors only mean "not there".
	_ = filepath.WalkDir(filepath.Join(c.dir, "entries"), func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return nil
		}
		switch info, err := entry.Info(); {
		case err != nil:
		case !strings.HasPrefix(entry.Name(), draftPrefix):
			entries = append(entries, entryInfo{path: path, size: info.Size(), used: info.ModTime()})
			usage.Entries++
			usage.Bytes += info.Size()
		case time.Since(info.ModTime()) > maxDraftAge:
			os.Remove(path)
		}
		return nil
	})
	return entries, usage
}
