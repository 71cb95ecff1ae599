package cache

import (
	"io"
	"os"
	"time"
)

// File returns the path of an entry for another program to read. If there is none, build is given a scratch path to make it at.
//
// The file ends with the entry's checksum, so it must be of a kind whose readers pass over a few stray bytes.
// It can be large, so this process reads it through only once.
func (c *Cache) File(key Key, name string, build func(path string) error) (string, error) {
	path, now := c.path(key), time.Now()
	if checked, ok := c.checked.Load(key); ok && os.Chtimes(path, now, now) == nil {
		was := checked.(os.FileInfo)
		if info, err := os.Stat(path); err == nil && os.SameFile(info, was) && info.Size() == was.Size() {
			return path, nil
		}
	}
	if !c.Touch(key) {
		work, err := c.Begin()
		if err != nil {
			return "", err
		}
		defer work.Close()
		if err := build(work.Path(name)); err != nil {
			return "", work.explain(err)
		}
		if err := c.PutFile(key, work.Path(name)); err != nil {
			return "", err
		}
	}
	info, err := os.Stat(path)
	if err == nil {
		c.checked.Store(key, info)
	}
	return path, err
}

// PutFile stores a copy of a file.
func (c *Cache) PutFile(key Key, path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	return c.Put(key, func(w io.Writer) error {
		_, err := io.Copy(w, file)
		return err
	})
}
