// Package project is an open project of any app: its current snapshot, and the one path by which it changes.
package project

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"caskfilm/engine/projectdir"
	"caskfilm/engine/store"
	"caskfilm/internal/fault"
	"caskfilm/internal/process"
	"caskfilm/lease"
)

// Project is an open project. It watches the file until it is closed. A [Leased] one takes the lease when it first has to write.
type Project[S State[S]] struct {
	Dir string
	// Identity is the same wherever the folder is moved.
	Identity string

	store        *store.Store
	current      atomic.Pointer[S]
	format       Format[S]
	stopWatching context.CancelFunc
	watching     sync.WaitGroup

	// writeLock is full while someone is using the file to write or catch up. It guards the fields below too.
	writeLock chan struct{}
	closed    bool
	lease     leaseState
	// mirror is set for an [Unleased] project, whose store is then the copy in memory.
	mirror *mirror
}

// Open reads a project. It does not take the lease.
func (f Format[S]) Open(path string) (*Project[S], error) {
	dir, err := Folder(f.App, path)
	if err != nil {
		return nil, err
	}
	return f.OpenToEdit(dir, "")
}

// OpenToEdit is Open for a folder that [Folder] or [FolderName] gave. An [Unleased] project's work is kept among the rescues
// whenever the file has lost it.
func (f Format[S]) OpenToEdit(dir string, rescues Rescues) (*Project[S], error) {
	if f.Policy == Leased {
		file, err := store.Open(projectdir.File(dir), f.Format)
		if err != nil {
			return nil, err
		}
		return f.start(dir, file, nil)
	}
	m, err := openMirror(dir, f.Format, rescues)
	if err != nil {
		return nil, err
	}
	p, err := f.start(dir, m.Memory, m)
	if err != nil {
		m.rescue.release()
	}
	return p, err
}

func (f Format[S]) start(dir string, file *store.Store, m *mirror) (*Project[S], error) {
	p := &Project[S]{Dir: dir, format: f, store: file, mirror: m, writeLock: make(chan struct{}, 1)}
	p.lease.observer = lease.Observer{Machine: process.Machine(), Alive: p.holderAlive}
	err := file.Read(p.loadAll)
	if err == nil {
		err = p.refresh()
	}
	if err != nil {
		file.Close()
		return nil, err
	}
	openProjects.Store(p, p.Identity)
	var ctx context.Context
	ctx, p.stopWatching = context.WithCancel(context.Background())
	p.watching.Go(func() { p.watch(ctx) })
	return p, nil
}

var errClosed = fault.New(fault.NoProject, "the project was closed; open it again with project_open")

// lock waits for writeLock, but no longer than for a locked file: a queue of callers must not each wait that long after the other.
func (p *Project[S]) lock(ctx context.Context) error {
	select {
	case p.writeLock <- struct{}{}:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(store.BusyTimeout):
		return p.store.Busy()
	}
}

func (p *Project[S]) unlock() { <-p.writeLock }

// Snapshot returns the latest state.
func (p *Project[S]) Snapshot() S { return *p.current.Load() }

// Close releases the lease and the file. Snapshots stay usable.
func (p *Project[S]) Close() error {
	p.stopWatching()
	p.watching.Wait()
	p.writeLock <- struct{}{}
	defer p.unlock()
	p.releaseLease()
	openProjects.Delete(p)
	p.closed = true
	if p.mirror != nil {
		return p.mirror.close()
	}
	return p.store.Close()
}

// CheckInPlace fails if a [Leased] project's folder has been moved or replaced since it was opened. It is then of no more use.
func (p *Project[S]) CheckInPlace() error { return p.store.CheckInPlace() }
