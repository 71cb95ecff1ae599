// Package cache keeps the results of work under a hash of everything that shaped them.
// Several processes can share one cache. Any entry may vanish between uses, and a damaged one counts as absent.
package cache

import (
	"bufio"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"encoding/json"
	"hash/crc32"
	"io"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"time"
)

// Key names an entry.
type Key string

// KeyOf hashes the JSON form of all that shapes a result.
func KeyOf(parts ...any) Key {
	hash := sha256.New()
	if err := json.NewEncoder(hash).Encode(parts); err != nil {
		panic("cache: a key's parts must be plain data: " + err.Error())
	}
	return Key(hex.EncodeToString(hash.Sum(nil)[:20]))
}

// Cache is a folder of entries, each followed by its checksum.
type Cache struct {
	dir   string
	limit int64
	// written counts the bytes added since the last trim.
	written atomic.Int64
	// checked holds the files that File has read through, by key.
	checked sync.Map
}

// New returns the cache in a folder, which is made when first needed. The limit is in bytes.
func New(dir string, limit int64) *Cache { return &Cache{dir: dir, limit: limit} }

// Limit is the most bytes that the cache keeps.
func (c *Cache) Limit() int64 { return c.limit }

const checksumSize = 4

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

func (c *Cache) path(key Key) string {
	return filepath.Join(c.dir, "entries", string(key[:2]), string(key[2:]))
}

// Has reports whether there is an entry, without reading it.
func (c *Cache) Has(key Key) bool {
	_, err := os.Stat(c.path(key))
	return err == nil
}

// Entry is an open entry. It stays whole even if it is evicted or replaced meanwhile.
type Entry struct {
	*io.SectionReader
	file *os.File
}

// Close releases the entry.
func (e Entry) Close() error { return e.file.Close() }

// Open checks an entry against its checksum, and marks it as just used. A damaged entry is removed.
func (c *Cache) Open(key Key) (Entry, bool) {
	now := time.Now()
	_ = os.Chtimes(c.path(key), now, now) // a cache that cannot be written can still be read
	file, err := os.Open(c.path(key))
	if err != nil {
		return Entry{}, false
	}
	if size, ok := intact(file); ok {
		return Entry{io.NewSectionReader(file, 0, size), file}, true
	}
	file.Close()
	c.Remove(key)
	return Entry{}, false
}

func intact(file *os.File) (size int64, ok bool) {
	info, err := file.Stat()
	if err != nil {
		return 0, false
	}
	size = info.Size() - checksumSize
	hash := crc32.New(castagnoli)
	var stored uint32
	_, err = io.CopyN(hash, file, size)
	return size, err == nil && binary.Read(file, binary.BigEndian, &stored) == nil && stored == hash.Sum32()
}

// Touch reports whether there is an intact entry, and marks it as just used.
func (c *Cache) Touch(key Key) bool {
	entry, ok := c.Open(key)
	return ok && entry.Close() == nil
}

// Remove deletes an entry if it can.
func (c *Cache) Remove(key Key) { _ = os.Remove(c.path(key)) }

// Put stores what write writes. The entry appears whole or not at all.
func (c *Cache) Put(key Key, write func(io.Writer) error) error {
	path := c.path(key)
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	// This is not an atomicfile, which waits for the disk. The checksum finds an entry that a crash has torn.
	draft, err := os.CreateTemp(filepath.Dir(path), draftPrefix)
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name())
	defer draft.Close()
	hash, buffered := crc32.New(castagnoli), bufio.NewWriterSize(draft, 1<<16)
	if err := write(io.MultiWriter(buffered, hash)); err != nil {
		return err
	}
	buffered.Write(hash.Sum(nil)) // Flush reports a failure
	if err := buffered.Flush(); err != nil {
		return err
	}
	size, _ := draft.Seek(0, io.SeekCurrent)
	if err := draft.Close(); err != nil {
		return err
	}
	now := time.Now() // file times come from a coarser clock, and could fall before a workspace's start
	if err := os.Chtimes(draft.Name(), now, now); err != nil {
		return err
	}
	if err := os.Rename(draft.Name(), path); err != nil {
		return err
	}
	if c.written.Add(size) > c.limit/20 {
		c.Trim()
	}
	return nil
}

// PutBytes stores a small entry.
func (c *Cache) PutBytes(key Key, data []byte) error {
	return c.Put(key, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}

// Bytes returns a small entry.
func (c *Cache) Bytes(key Key) ([]byte, bool) {
	entry, ok := c.Open(key)
	if !ok {
		return nil, false
	}
	defer entry.Close()
	data := make([]byte, entry.Size())
	_, err := io.ReadFull(entry, data)
	return data, err == nil
}
