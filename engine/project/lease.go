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

const (
	notHeld store.Generation = 0
	// followEvery is how often the file is read for others' changes.
	followEvery = 200 * time.Millisecond
)

// tenure is this process's side of the edit lease.
type tenure struct {
	generation store.Generation
	self       lease.Holder
	renewed    time.Time
	observer   lease.Observer
	// taken means that a person took the lease for this process.
	taken      bool
	unwritable bool
	closed     bool
}

// opened maps this process's open projects to their identities.
var opened sync.Map

// holderAlive knows better than the system about this process, which may have had
// to give a project up without releasing its lease, because the folder was moved.
func (p *Project[S]) holderAlive(pid int) (alive bool) {
	if pid != os.Getpid() {
		return process.Alive(pid)
	}
	opened.Range(func(other, identity any) bool {
		alive = other != p && identity == p.Identity && other.(*Project[S]).InPlace() == nil
		return !alive
	})
	return alive
}

// Acquire takes the lease if it is free, and otherwise says why the project cannot be written to.
func (p *Project[S]) Acquire(ctx context.Context) error {
	return p.write(ctx, func(*store.Writer) error { return nil })
}

// Take takes the lease from whoever has it. That is a person's decision, never an agent's.
func (p *Project[S]) Take(ctx context.Context) error {
	if err := p.enter(ctx); err != nil {
		return err
	}
	defer p.leave()
	err := p.claim(func(*store.Reader) error { return nil })
	p.tenure.taken = err == nil
	return err
}

// Yield frees the lease until the next write here, unless a person took it.
func (p *Project[S]) Yield(ctx context.Context) {
	if p.enter(ctx) != nil {
		return
	}
	defer p.leave()
	if !p.tenure.taken {
		p.release()
	}
}

// Reserve leaves the lease in this machine's name when the project closes. The next process here
// finds it free at once, while the old holder elsewhere cannot take it straight back.
func (p *Project[S]) Reserve() {
	p.turn <- struct{}{}
	defer p.leave()
	p.tenure.generation = notHeld
}

func (p *Project[S]) acquire() error {
	switch {
	case p.tenure.closed:
		return fault.New(fault.NoProject, "the project was closed; open it again with project_open")
	case p.tenure.generation != notHeld:
		return nil
	}
	// Looking first means that a refusal never takes the file's write lock from the holder.
	if err := p.store.Read(p.requireFree); err != nil {
		return err
	}
	return p.claim(p.requireFree)
}

func (p *Project[S]) requireFree(r *store.Reader) error {
	if err := p.observe(r); err != nil {
		return err
	}
	return p.heldByAnother()
}

func (p *Project[S]) heldByAnother() error {
	holder, _ := p.tenure.observer.Blocker(time.Now())
	if holder == nil {
		return nil
	}
	return fault.New(fault.ReadOnly, "the project is read-only here, because it is being edited on %s. "+
		"Reads, looks and exports still work. A person can take editing back by running: %s", holder, p.takeCommand())
}

func (p *Project[S]) claim(allowed func(*store.Reader) error) error {
	self := lease.Holder{Machine: p.tenure.observer.Machine, PID: os.Getpid(), Since: time.Now().UTC().Truncate(time.Second)}
	generation, err := p.store.ClaimLease(func(r *store.Reader) ([]byte, error) {
		if err := allowed(r); err != nil {
			return nil, err
		}
		if err := p.catchUp(r); err != nil {
			return nil, err
		}
		return json.Marshal(self)
	})
	if p.tenure.unwritable = errors.Is(err, store.ErrUnwritable); err == nil {
		p.tenure.generation, p.tenure.self, p.tenure.renewed, p.tenure.taken = generation, self, time.Now(), false
	}
	return err
}

// observe notes who holds the lease, and lets go of it if that is no longer this process.
func (p *Project[S]) observe(r *store.Reader) error {
	row, err := r.Lease()
	if err != nil {
		return err
	}
	if row.Generation != p.tenure.generation {
		p.tenure.generation = notHeld
	}
	var holder *lease.Holder
	if row.Holder != nil {
		if err := json.Unmarshal(row.Holder, &holder); err != nil {
			return p.store.Damaged(err)
		}
	}
	p.tenure.observer.See(holder, time.Now())
	return nil
}

func (p *Project[S]) refresh() error {
	return p.store.Read(func(r *store.Reader) error { return errors.Join(p.observe(r), p.catchUp(r)) })
}

// watch follows the file and renews the lease. A failure is met again, and reported, by the next call that needs the file.
func (p *Project[S]) watch(ctx context.Context) {
	for tick := time.Tick(followEvery); ; {
		select {
		case <-ctx.Done():
			return
		case <-tick:
		}
		if p.enter(ctx) != nil {
			continue
		}
		if p.refresh() == nil && p.tenure.generation != notHeld && time.Since(p.tenure.renewed) >= lease.RenewEvery {
			p.renew()
		}
		p.leave()
	}
}

func (p *Project[S]) renew() {
	p.tenure.self.Heartbeat++
	p.tenure.renewed = time.Now()
	holder, _ := json.Marshal(p.tenure.self)
	_ = p.store.Write(p.tenure.generation, func(w *store.Writer) error { return w.SetHolder(holder) })
}

// release frees the lease. If it cannot, others will find the holder dead or silent.
func (p *Project[S]) release() {
	if p.tenure.generation != notHeld {
		_ = p.store.Write(p.tenure.generation, func(w *store.Writer) error { return w.SetHolder(nil) })
		p.tenure.generation = notHeld
	}
}
