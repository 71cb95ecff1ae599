package cache

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"sync"
	"testing"
)

func fill(t *testing.T, c *Cache, names ...string) {
	t.Helper()
	for _, name := range names {
		if err := c.PutBytes(KeyOf(name), make([]byte, 1000-checksumSize)); err != nil {
			t.Fatal(err)
		}
	}
}

func held(c *Cache) (names string) {
	for _, name := range "abcde" {
		if c.Has(KeyOf(string(name))) {
			names += string(name)
		}
	}
	return names
}

func TestTheEntryUsedLongestAgoGoesFirst(t *testing.T) {
	c := New(t.TempDir(), 3000)
	fill(t, c, "a", "b", "c")
	c.Touch(KeyOf("a"))
	fill(t, c, "d")
	if got := held(c); got != "acd" || c.Usage().Bytes != 3000 {
		t.Errorf("the cache holds %s in %+v", got, c.Usage())
	}
}

func TestRunningWorkKeepsItsEntriesFromOtherProcesses(t *testing.T) {
	c := New(t.TempDir(), 2000)
	fill(t, c, "a", "b")
	work, err := c.Begin()
	if err != nil {
		t.Fatal(err)
	}
	c.Touch(KeyOf("a"))
	fill(t, c, "c", "d", "e")
	New(c.dir, 0).Clear()
	if got := held(c); got != "acde" {
		t.Errorf("during the work the cache holds %s", got)
	}
	work.Close()
	if usage := c.Clear(); held(c) != "" || usage.Entries != 0 {
		t.Errorf("after the work the cache holds %s", held(c))
	}
}

func TestADeadProcessesWorkspaceIsSwept(t *testing.T) {
	c := New(t.TempDir(), 1<<20)
	abandoned := filepath.Join(c.dir, "work", "1000-1")
	os.MkdirAll(abandoned, 0o700)
	fill(t, c, "a")
	c.Clear()
	if _, err := os.Stat(abandoned); err == nil || held(c) != "" {
		t.Errorf("the workspace is still there, or still protects %q", held(c))
	}
}

func TestADamagedEntryIsMadeAgain(t *testing.T) {
	for name, damage := range map[string]func([]byte) []byte{
		"flipped": func(b []byte) []byte { b[len(b)-6] ^= 1; return b },
		"cut":     func(b []byte) []byte { return b[:len(b)/2] },
		"empty":   func([]byte) []byte { return nil },
	} {
		c, key, made := New(t.TempDir(), 1<<20), KeyOf(name), 0
		get := func() string {
			value, _ := Memo(c, key, func() (string, error) { made++; return "the value", nil })
			return value
		}
		get()
		get()
		path := c.path(KeyOf(key, LayoutOf[string]()))
		data, _ := os.ReadFile(path)
		os.WriteFile(path, damage(data), 0o600)
		if got := get(); got != "the value" || made != 2 {
			t.Errorf("%s: got %q after making it %d times", name, got, made)
		}
	}
}

func TestAFailedWriteLeavesNothing(t *testing.T) {
	c, failure := New(t.TempDir(), 1<<20), errors.New("failed")
	err := c.Put(KeyOf("a"), func(w io.Writer) error { w.Write(make([]byte, 1<<17)); return failure })
	if left, _ := filepath.Glob(filepath.Join(c.dir, "entries", "*", "*")); err != failure || len(left) > 0 {
		t.Errorf("got %v and left %v", err, left)
	}
}

func TestReadersNeverSeeHalfAnEntry(t *testing.T) {
	dir := t.TempDir()
	var writers sync.WaitGroup
	for size := 1; size <= 4; size++ {
		writers.Go(func() {
			c := New(dir, 50_000)
			for range 50 {
				data := make([]byte, size*10_000)
				data[0] = byte(size)
				c.PutBytes(KeyOf("shared"), data)
				if got, ok := c.Bytes(KeyOf("shared")); ok && len(got) != int(got[0])*10_000 {
					t.Errorf("read %d bytes of entry %d", len(got), got[0])
				}
			}
		})
	}
	writers.Wait()
}
