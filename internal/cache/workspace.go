package cache

import (
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"caskfilm/internal/fault"
)

// Workspace is a scratch folder for one piece of work. While it is open, no process
// evicts an entry that was stored or used since it began.
//
// Its name holds the time it began, and a lock inside shows that its owner lives.
type Workspace struct {
	Dir  string
	lock *flock.Flock
}

const (
	workspaceName = "%d-"
	// lockGrace covers the moment between making a workspace and locking it.
	lockGrace = 5 * time.Second
)

func lockOf(dir string) *flock.Flock { return flock.New(filepath.Join(dir, "lock")) }

// Begin opens a workspace.
func (c *Cache) Begin() (*Workspace, error) {
	root := filepath.Join(c.dir, "work")
	if err := os.MkdirAll(root, 0o700); err != nil {
		return nil, err
	}
	dir, err := os.MkdirTemp(root, fmt.Sprintf(workspaceName, time.Now().UnixNano()))
	if err != nil {
		return nil, err
	}
	work := &Workspace{dir, lockOf(dir)}
	if err := work.lock.Lock(); err != nil {
		work.Close()
		return nil, err
	}
	return work, nil
}

// Path returns a place in the workspace.
func (w *Workspace) Path(name string) string { return filepath.Join(w.Dir, name) }

// explain blames a full disk, if there is one, for another program's failure. Programs word that in their own ways, or not at all.
func (w *Workspace) explain(failure error) error {
	const trial = 1 << 20
	if err := os.WriteFile(w.Path("trial"), make([]byte, trial), 0o600); fault.Is(err, fault.DiskFull) {
		cache := filepath.Dir(filepath.Dir(w.Dir))
		return fault.New(fault.DiskFull, "the disk with the cache, %s, is full; free some space and try again", cache)
	}
	return failure
}

// Close removes the workspace. What cannot be removed now is swept later.
func (w *Workspace) Close() {
	w.lock.Close()
	os.RemoveAll(w.Dir)
}

// sweepWorkspaces removes those of dead processes, and returns when the oldest live one began.
func (c *Cache) sweepWorkspaces() time.Time {
	oldest := time.Now()
	found, _ := os.ReadDir(filepath.Join(c.dir, "work"))
	for _, entry := range found {
		var nanos int64
		if _, err := fmt.Sscanf(entry.Name(), workspaceName, &nanos); err != nil {
			continue
		}
		dir, began := filepath.Join(c.dir, "work", entry.Name()), time.Unix(0, nanos)
		if time.Since(began) > lockGrace {
			work := Workspace{dir, lockOf(dir)}
			if abandoned, _ := work.lock.TryLock(); abandoned {
				work.Close()
				continue
			}
		}
		if began.Before(oldest) {
			oldest = began
		}
	}
	return oldest
}
