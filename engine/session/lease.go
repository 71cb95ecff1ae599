package session

import (
	"context"

	"caskfilm/engine/project"
)

// LeaseStatus says who may edit the open project.
func (c Call[S]) LeaseStatus(ctx context.Context) (project.Access, error) {
	open, err := c.Project()
	if err != nil {
		return project.Access{}, err
	}
	return open.Access(ctx)
}

// TakeLease takes editing from whoever has it. A one-off command leaves the lease in this machine's name.
func (c Call[S]) TakeLease(ctx context.Context) (project.Access, error) {
	open, err := c.Project()
	if err != nil {
		return project.Access{}, err
	}
	if err := open.TakeLease(ctx); err != nil {
		return project.Access{}, err
	}
	if c.OneOff {
		defer open.ReserveLease()
	}
	return open.Access(ctx)
}

// YieldLease frees the open project's lease until the next write here, unless a person took it.
func (s *Session[S]) YieldLease(ctx context.Context) {
	if open := s.Current(); open != nil {
		open.YieldLease(ctx)
	}
}
