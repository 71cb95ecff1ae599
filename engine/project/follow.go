package project

import (
	"context"
	"time"

	"caskfilm/engine/store"
	"caskfilm/lease"
)

// followEvery is how often the file is read for others' changes.
const followEvery = 200 * time.Millisecond

func (p *Project[S]) readAll(r *store.Reader) (state S, err error) {
	rows, err := r.All()
	if err != nil {
		return state, err
	}
	if state, err = withRows(p.format.empty(), rows, r.Head); err != nil {
		return state, p.store.Damaged(err)
	}
	return state, nil
}

func (p *Project[S]) loadAll(r *store.Reader) error {
	state, err := p.readAll(r)
	if err != nil {
		return err
	}
	if p.Identity == "" {
		p.Identity = r.Identity
	}
	return p.publish(r, state)
}

func (p *Project[S]) publish(r *store.Reader, state S) error {
	base := state.base()
	stamp, err := r.StampOf(base.Revision)
	if err != nil {
		return err
	}
	base.stamp = stamp
	p.current.Store(&state)
	return nil
}

// catchUp publishes whatever others have written since the current state.
func (p *Project[S]) catchUp(r *store.Reader) error {
	current := p.Snapshot().base()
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
	state, err := withRows(p.Snapshot(), rows, r.Head)
	if err != nil {
		return p.store.Damaged(err)
	}
	return p.publish(r, state)
}

func (p *Project[S]) refresh() error {
	return p.store.Read(func(r *store.Reader) error {
		if err := p.observeLease(r); err != nil {
			return err
		}
		return p.catchUp(r)
	})
}

// watch follows the file and renews the lease. A failure is met again, and reported, by the next call that needs the file.
func (p *Project[S]) watch(ctx context.Context) {
	for tick := time.Tick(followEvery); ; {
		select {
		case <-ctx.Done():
			return
		case <-tick:
		}
		if p.lock(ctx) != nil {
			continue
		}
		if p.mirror != nil {
			p.mirror.watch()
		}
		if p.refresh() == nil && p.lease.generation != notHeld && time.Since(p.lease.renewed) >= lease.RenewEvery {
			p.renewLease()
		}
		p.unlock()
	}
}
