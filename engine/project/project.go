// Package project is an open project of any app: its current snapshot, and the one path by which it changes.
package project

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"caskfilm/engine/projectdir"
	"caskfilm/engine/store"
	"caskfilm/internal/process"
	"caskfilm/lease"
)

// Project is an open project. It follows the file until it is closed, and takes the lease when it first has to write.
type Project[S State[S]] struct {
	Dir string
	// Identity is the same wherever the folder is moved.
	Identity string

	store        *store.Store
	current      atomic.Pointer[S]
	format       Format[S]
	stopWatching context.CancelFunc
	watching     sync.WaitGroup

	// writeLock is full while someone is using the file to write or catch up. It guards the lease state too.
	writeLock chan struct{}
	lease     leaseState
}

// Open reads a project. It does not take the lease.
func (f Format[S]) Open(path string) (*Project[S], error) {
	dir, err := Folder(f.App, path)
	if err != nil {
		return nil, err
	}
	file, err := store.Open(projectdir.File(dir), f.Format)
	if err != nil {
		return nil, err
	}
	p := &Project[S]{Dir: dir, format: f, store: file, writeLock: make(chan struct{}, 1)}
	p.lease.observer = lease.Observer{Machine: process.Machine(), Alive: p.holderAlive}
	err = file.Read(p.loadAll)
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
	p.lease.closed = true
	return p.store.Close()
}

// CheckInPlace fails if the project's folder has been moved or replaced since it was opened. It is then of no more use.
func (p *Project[S]) CheckInPlace() error { return p.store.CheckInPlace() }
