package project

import (
	"context"
	"math"
	"time"

	"github.com/kballard/go-shellquote"

	"caskfilm/engine/store"
	"caskfilm/lease"
)

// Access says who may edit a project.
type Access struct {
	// Writable means that this process holds the lease, or will take it with its next edit.
	Writable bool `json:"writable"`
	HeldHere bool `json:"held_here"`
	// Unwritable means that the disk refuses, whoever holds the lease.
	Unwritable bool `json:"read_only_disk,omitempty"`
	// Refusal is the answer that a write would get.
	Refusal string `json:"reason,omitempty"`
	*lease.Holder
	// ExpiresIn is how many more seconds of silence from another holder would free the lease.
	ExpiresIn   float64 `json:"expires_in,omitempty"`
	TakeCommand string  `json:"take_command"`
}

// Access reads the lease.
func (p *Project[S]) Access(ctx context.Context) (Access, error) {
	access := Access{TakeCommand: p.takeCommand()}
	if err := p.lock(ctx); err != nil {
		return access, err
	}
	defer p.unlock()
	if err := p.refresh(); err != nil {
		return access, err
	}
	if p.lease.generation != notHeld {
		access.Writable, access.HeldHere = true, true
		access.Holder = new(p.lease.self)
		return access, nil
	}
	refusal := p.heldByAnother()
	access.Unwritable = p.lease.unwritable
	if access.Unwritable {
		refusal = p.format.App.Remedies.Explain(store.ErrUnwritable)
	}
	access.Writable = refusal == nil
	if refusal != nil {
		holder, left := p.lease.observer.Blocker(time.Now())
		access.Refusal = refusal.Error()
		access.Holder, access.ExpiresIn = holder, math.Ceil(left.Seconds())
	}
	return access, nil
}

func (p *Project[S]) takeCommand() string {
	return shellquote.Join(p.format.App.Program, "lease", "take", p.Dir)
}
