package project

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"time"

	"caskfilm/engine/entity"
	"caskfilm/engine/store"
	"caskfilm/internal/fault"
	"caskfilm/internal/naming"
	"caskfilm/internal/process"
	"caskfilm/lease"
	"caskfilm/library"
)

// The parts of a project's folder.
const (
	Ending   = ".cask"
	fileName = library.ProjectFile
	mediaDir = library.MediaFolder
)

// migrations lead from the first format version to the current one. Each released version has a project in testdata.
var migrations = []store.Migration{
	// Format 2 adds optional fields, and journals long entities as patches. What format 1 stored means the same in it.
	func(row entity.Row) ([]byte, error) { return row.Body, nil },
}

// FormatVersion is the format that this release writes.
func FormatVersion() int { return store.Version(migrations) }

// Project is an open project. It follows the file until it is closed, and takes the lease when it first has to write.
type Project struct {
	Dir string
	// Identity is the same wherever the folder is moved.
	Identity string

	store        *store.Store
	current      atomic.Pointer[State]
	stopWatching context.CancelFunc
	watching     sync.WaitGroup

	// turn is full while someone is using the file to write or catch up. It guards the tenure too.
	turn   chan struct{}
	tenure tenure
}

// Folder returns a project's folder, given that or the file inside it, with links resolved so that one project has one name.
func Folder(path string) (string, error) {
	dir, err := filepath.Abs(naming.OnDisk(path))
	if err != nil {
		return "", err
	}
	if filepath.Base(dir) == fileName {
		dir = filepath.Dir(dir)
	}
	if _, err := os.Stat(filepath.Join(dir, fileName)); errors.Is(err, fs.ErrPermission) {
		return "", err
	} else if err != nil {
		return "", fault.New(fault.NotFound, "there is no project at %s; a project is a folder named like Film%s, with %s inside", dir, Ending, fileName)
	}
	return filepath.EvalSymlinks(dir)
}

// Open reads a project. It does not take the lease.
func Open(path string) (*Project, error) {
	dir, err := Folder(path)
	if err != nil {
		return nil, err
	}
	file, err := store.Open(filepath.Join(dir, fileName), migrations)
	if err != nil {
		return nil, err
	}
	p := &Project{Dir: dir, store: file, turn: make(chan struct{}, 1)}
	p.tenure.observer = lease.Observer{Machine: process.Machine(), Alive: p.holderAlive}
	if err = file.Read(p.loadAll); err == nil {
		err = p.refresh()
	}
	if err != nil {
		file.Close()
		return nil, err
	}
	opened.Store(p, p.Identity)
	var ctx context.Context
	ctx, p.stopWatching = context.WithCancel(context.Background())
	p.watching.Go(func() { p.watch(ctx) })
	return p, nil
}

func (p *Project) loadAll(r *store.Reader) error {
	rows, err := r.All()
	if err != nil {
		return err
	}
	state, err := newState().with(rows, r.Head)
	if err == nil && state.Cut.Timelines.Len() == 0 {
		err = errors.New("it has no timeline")
	}
	if err != nil {
		return p.store.Damaged(err)
	}
	if p.Identity == "" {
		p.Identity = r.Identity
	}
	return p.publish(r, state)
}

func (p *Project) publish(r *store.Reader, state *State) (err error) {
	if state.stamp, err = r.StampOf(state.Revision); err == nil {
		p.current.Store(state)
	}
	return err
}

// enter waits for the turn, but no longer than for a locked file: a queue of callers must not each wait that long after the other.
func (p *Project) enter(ctx context.Context) error {
	select {
	case p.turn <- struct{}{}:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(store.Patience):
		return p.store.Busy()
	}
}

func (p *Project) leave() { <-p.turn }

// catchUp publishes whatever others have written since the current state.
func (p *Project) catchUp(r *store.Reader) error {
	current := p.Snapshot()
	switch stamp, err := r.StampOf(current.Revision); {
	case err != nil:
		return err
	case stamp != current.stamp: // another copy has been written over the file
		return p.loadAll(r)
	case r.Revision == current.Revision:
		return nil
	}
	rows, err := r.ChangedSince(current.Revision)
	if err != nil {
		return err
	}
	state, err := current.with(rows, r.Head)
	if err != nil {
		return p.store.Damaged(err)
	}
	return p.publish(r, state)
}

// Snapshot returns the latest state.
func (p *Project) Snapshot() *State { return p.current.Load() }

// MediaDir is where generated and collected files go.
func MediaDir(projectDir string) string { return filepath.Join(projectDir, mediaDir) }

// Close releases the lease and the file. Snapshots stay usable.
func (p *Project) Close() error {
	p.stopWatching()
	p.watching.Wait()
	p.turn <- struct{}{}
	defer p.leave()
	p.release()
	opened.Delete(p)
	p.tenure.closed = true
	return p.store.Close()
}
