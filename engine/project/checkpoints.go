package project

import (
	"context"
	"time"

	"caskfilm/engine/store"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
)

// Checkpoints lists them, newest first.
func (p *Project[S]) Checkpoints() (list []store.Checkpoint, err error) {
	err = p.store.Read(func(r *store.Reader) error {
		list, err = r.Checkpoints()
		return err
	})
	return list, err
}

// FindCheckpoint returns the checkpoint with the id.
func (p *Project[S]) FindCheckpoint(name id.Checkpoint) (found store.Checkpoint, err error) {
	err = p.store.Read(func(r *store.Reader) error {
		found, err = findCheckpoint(r, name)
		return err
	})
	return found, err
}

func findCheckpoint(r *store.Reader, name id.Checkpoint) (store.Checkpoint, error) {
	list, err := r.Checkpoints()
	if err != nil {
		return store.Checkpoint{}, err
	}
	for _, checkpoint := range list {
		if checkpoint.ID == name {
			return checkpoint, nil
		}
	}
	return store.Checkpoint{}, fault.Unknown(name.Kind(), name, func(yield func(id.Checkpoint) bool) {
		for _, checkpoint := range list {
			if !yield(checkpoint.ID) {
				return
			}
		}
	})
}

// AddCheckpoint names the present state. Checkpoints are outside the undo history.
func (p *Project[S]) AddCheckpoint(ctx context.Context, name, who string) (checkpoint store.Checkpoint, err error) {
	err = p.write(ctx, func(w *store.Writer) error {
		checkpoint = store.Checkpoint{
			ID: id.Next[id.Checkpoint](w.Counters), Name: name, Revision: w.Revision, Who: who, At: time.Now().UTC().Truncate(time.Second),
		}
		if err := w.SaveCounters(w.Counters); err != nil {
			return err
		}
		return w.AddCheckpoint(checkpoint)
	})
	return checkpoint, err
}

// DeleteCheckpoint forgets a checkpoint. Deleting it again does nothing.
func (p *Project[S]) DeleteCheckpoint(ctx context.Context, name id.Checkpoint) error {
	return p.write(ctx, func(w *store.Writer) error {
		if _, err := findCheckpoint(&w.Reader, name); err != nil && !id.Issued(w.Counters, name) {
			return err
		}
		return w.DeleteCheckpoint(name)
	})
}

// Restore puts every entity back as it was at a checkpoint, as one edit that can be undone.
func (p *Project[S]) Restore(ctx context.Context, origin Origin, name id.Checkpoint) (Outcome[S], error) {
	restore := func(w *store.Writer, draft S) error {
		checkpoint, err := findCheckpoint(&w.Reader, name)
		if err != nil {
			return err
		}
		rows, err := w.AsOf(checkpoint.Revision)
		if err != nil {
			return err
		}
		return load(draft, rows)
	}
	return p.change(ctx, restore, func(w *store.Writer, outcome Outcome[S]) error { return p.record(w, origin, true, outcome) })
}
