package project

import (
	"context"
	"encoding/json"
	"errors"
	"os"
	"sync"
	"time"

	"caskfilm/engine/store"
	"caskfilm/internal/fault"
	"caskfilm/internal/process"
	"caskfilm/lease"
)

const notHeld store.Generation = 0

// leaseState is this process's side of the edit lease.
type leaseState struct {
	generation store.Generation
	self       lease.Holder
	renewed    time.Time
	observer   lease.Observer
	// taken means that a person took the lease for this process.
	taken      bool
	unwritable bool
}

// openProjects maps this process's open projects to their identities.
var openProjects sync.Map

// holderAlive knows better than the system about this process, which may have had
// to give a project up without releasing its lease, because the folder was moved.
func (p *Project[S]) holderAlive(pid int) (alive bool) {
	if pid != os.Getpid() {
		return process.Alive(pid)
	}
	openProjects.Range(func(other, identity any) bool {
		alive = other != p && identity == p.Identity && other.(*Project[S]).CheckInPlace() == nil
		return !alive
	})
	return alive
}

// AcquireLease takes the lease if it is free, and otherwise says why the project cannot be written to.
// An [Unleased] project has only the second part to do, and its file stays as it is.
func (p *Project[S]) AcquireLease(ctx context.Context) error {
	if err := p.lock(ctx); err != nil {
		return err
	}
	defer p.unlock()
	if p.mirror != nil {
		return p.checkUnchanged()
	}
	return p.underLease(ctx, func(*store.Writer) error { return nil })
}

// TakeLease takes the lease from whoever has it. That is a person's decision, never an agent's.
func (p *Project[S]) TakeLease(ctx context.Context) error {
	if err := p.lock(ctx); err != nil {
		return err
	}
	defer p.unlock()
	err := p.claimLease(func(*store.Reader) error { return nil })
	p.lease.taken = err == nil
	return err
}

// YieldLease frees the lease until the next write here, unless a person took it.
func (p *Project[S]) YieldLease(ctx context.Context) {
	if p.lock(ctx) != nil {
		return
	}
	defer p.unlock()
	if !p.lease.taken {
		p.releaseLease()
	}
}

// ReserveLease leaves the lease in this machine's name when the project closes. The next process here
// finds it free at once, while the old holder elsewhere cannot take it straight back.
func (p *Project[S]) ReserveLease() {
	p.writeLock <- struct{}{}
	defer p.unlock()
	p.lease.generation = notHeld
}

// underLease runs a transaction as the lease's holder.
func (p *Project[S]) underLease(ctx context.Context, body func(*store.Writer) error) error {
	for {
		if err := p.ensureLease(); err != nil {
			return err
		}
		err := p.store.Write(p.lease.generation, p.upToDate(ctx, body))
		if !errors.Is(err, store.ErrLeaseLost) {
			return err
		}
		p.lease.generation = notHeld // body has not run; ensureLease now names the holder, or finds that it has left
	}
}

func (p *Project[S]) ensureLease() error {
	switch {
	case p.closed:
		return errClosed
	case p.lease.generation != notHeld:
		return nil
	}
	// Looking first means that a refusal never takes the file's write lock from the holder.
	if err := p.store.Read(p.requireFree); err != nil {
		return err
	}
	return p.claimLease(p.requireFree)
}

func (p *Project[S]) requireFree(r *store.Reader) error {
	if err := p.observeLease(r); err != nil {
		return err
	}
	return p.heldByAnother()
}

func (p *Project[S]) heldByAnother() error {
	holder, _ := p.lease.observer.Blocker(time.Now())
	if holder == nil {
		return nil
	}
	return fault.New(fault.ReadOnly, "the project is read-only here, because it is being edited on %s. "+
		"Reads, looks and exports still work. A person can take editing back by running: %s", holder, p.takeCommand())
}

func (p *Project[S]) claimLease(allowed func(*store.Reader) error) error {
	self := lease.Holder{Machine: p.lease.observer.Machine, PID: os.Getpid(), Since: time.Now().UTC().Truncate(time.Second)}
	generation, err := p.store.ClaimLease(func(r *store.Reader) ([]byte, error) {
		if err := allowed(r); err != nil {
			return nil, err
		}
		if err := p.catchUp(r); err != nil {
			return nil, err
		}
		return json.Marshal(self)
	})
	p.lease.unwritable = errors.Is(err, store.ErrUnwritable)
	if err != nil {
		return err
	}
	p.lease.generation = generation
	p.lease.self = self
	p.lease.renewed = time.Now()
	p.lease.taken = false
	return nil
}

// observeLease notes who holds the lease, and lets go of it if that is no longer this process.
func (p *Project[S]) observeLease(r *store.Reader) error {
	row, err := r.Lease()
	if err != nil {
		return err
	}
	if row.Generation != p.lease.generation {
		p.lease.generation = notHeld
	}
	var holder *lease.Holder
	if row.Holder != nil {
		if err := json.Unmarshal(row.Holder, &holder); err != nil {
			return p.store.Damaged(err)
		}
	}
	p.lease.observer.See(holder, time.Now())
	return nil
}

func (p *Project[S]) renewLease() {
	p.lease.self.Heartbeat++
	p.lease.renewed = time.Now()
	holder, _ := json.Marshal(p.lease.self)
	_ = p.store.Write(p.lease.generation, func(w *store.Writer) error { return w.SetHolder(holder) })
}

// releaseLease frees the lease. If it cannot, others will find the holder dead or silent.
func (p *Project[S]) releaseLease() {
	if p.lease.generation != notHeld {
		_ = p.store.Write(p.lease.generation, func(w *store.Writer) error { return w.SetHolder(nil) })
		p.lease.generation = notHeld
	}
}
