package session

import (
	"context"
	"strings"

	"caskfilm/engine/store"
	"caskfilm/internal/id"
	"caskfilm/internal/lists"
)

// CheckpointList is a page of checkpoints, newest first.
type CheckpointList struct {
	Checkpoints []store.Checkpoint `json:"checkpoints"`
	Paging
}

// ListCheckpoints reads a page of them.
func (c Call[S]) ListCheckpoints(page Page) (list CheckpointList, err error) {
	open, err := c.Project()
	if err != nil {
		return list, err
	}
	all, err := open.Checkpoints()
	list.Checkpoints, list.Paging = PageOf(all, page, lists.Identity)
	return list, err
}

// CreateCheckpoint names the project's present state.
func (c Call[S]) CreateCheckpoint(ctx context.Context, name string) (store.Checkpoint, error) {
	open, err := c.Project()
	if err != nil {
		return store.Checkpoint{}, err
	}
	if err := CheckName(name); err != nil {
		return store.Checkpoint{}, err
	}
	return open.AddCheckpoint(ctx, strings.TrimSpace(name), c.Origin.Who)
}

// RestoreCheckpoint returns the whole project to a checkpoint, as an edit that can be undone.
func (c Call[S]) RestoreCheckpoint(ctx context.Context, name id.Checkpoint) (Change[S], error) {
	open, err := c.Project()
	if err != nil {
		return Change[S]{}, err
	}
	outcome, err := open.Restore(ctx, c.Origin, name)
	return Change[S]{outcome, open.Dir}, err
}

// Deleted names a checkpoint that is gone.
type Deleted struct {
	ID id.Checkpoint `json:"deleted"`
}

// DeleteCheckpoint forgets a checkpoint.
func (c Call[S]) DeleteCheckpoint(ctx context.Context, name id.Checkpoint) (Deleted, error) {
	open, err := c.Project()
	if err != nil {
		return Deleted{}, err
	}
	return Deleted{name}, open.DeleteCheckpoint(ctx, name)
}
