package project

import (
	"context"
	"errors"
	"math"
	"time"

	"github.com/kballard/go-shellquote"

	"caskfilm/engine/store"
	"caskfilm/lease"
)

// Access says who may edit a project.
type Access struct {
	// Writable means that this process holds the lease, will take it with its next edit, or needs none.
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
	// ChangedOnDisk says how the file of an [Unleased] project differs from what is open, if it does.
	ChangedOnDisk store.Difference `json:"-"`
}

// Access reads the lease, or compares the file.
func (p *Project[S]) Access(ctx context.Context) (Access, error) {
	if err := p.lock(ctx); err != nil {
		return Access{}, err
	}
	defer p.unlock()
	if p.mirror != nil {
		return p.unleasedAccess(), nil
	}
	return p.leasedAccess()
}

func (p *Project[S]) unleasedAccess() Access {
	err := p.checkUnchanged()
	if err == nil {
		return Access{Writable: true}
	}
	return Access{
		Unwritable:    errors.Is(err, store.ErrUnwritable),
		Refusal:       p.format.App.Remedies.Explain(err).Error(),
		ChangedOnDisk: p.mirror.difference,
	}
}

func (p *Project[S]) leasedAccess() (Access, error) {
	access := Access{TakeCommand: p.takeCommand()}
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
