package project

import (
	"context"
	"math"
	"slices"

	"caskfilm/engine/entity"
	"caskfilm/engine/store"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
)

// Step undoes or redoes some entries, all of them or none, and returns them.
// With an expected revision, it refuses if anything has happened since.
func (p *Project[S]) Step(ctx context.Context, stack store.Stack, steps int, expected *store.Revision) (Outcome[S], []store.Entry, error) {
	var entries []store.Entry
	flip := func(w *store.Writer, draft S) (err error) {
		if expected != nil && *expected != w.Revision {
			return fault.New(fault.Stale, "the project is at revision %d, not %d, so the latest change may not be yours; "+
				"history_list shows what has happened", w.Revision, *expected)
		}
		if entries, err = w.Entries(stack, 0, steps); err != nil {
			return err
		}
		verb := stack.Verb()
		if len(entries) == 0 {
			return fault.New(fault.NothingToDo, "there is nothing to %s", verb)
		}
		if len(entries) < steps {
			return fault.New(fault.OutOfRange, "steps must be from 1 to %d, which is all there is to %s", len(entries), verb)
		}
		for i, entry := range entries {
			rows, err := w.Flip(entry)
			if err != nil {
				return err
			}
			if err := load(draft, rows); err != nil {
				return p.store.Damaged(err)
			}
			entries[i].Undone = !entry.Undone
		}
		return nil
	}
	outcome, err := p.change(ctx, flip, func(*store.Writer, Outcome[S]) error { return nil })
	return outcome, entries, err
}

// History is a page of the undo history, newest first: what can be redone, then what can be undone.
type History struct {
	Revision store.Revision `json:"revision"`
	store.Depth
	Entries []store.Entry `json:"entries"`
}

// History reads a page of it.
func (p *Project[S]) History(offset, limit int) (history History, err error) {
	err = p.store.Read(func(r *store.Reader) error {
		history.Revision = r.Revision
		if history.Depth, err = r.Depth(); err != nil {
			return err
		}
		// The redo stack has its oldest entry on top, so it is read from the other end.
		undone := min(max(history.Redo-offset, 0), limit)
		if history.Entries, err = r.Entries(store.RedoStack, max(history.Redo-offset-undone, 0), undone); err != nil {
			return err
		}
		slices.Reverse(history.Entries)
		done, err := r.Entries(store.UndoStack, max(offset-history.Redo, 0), limit-undone)
		history.Entries = append(history.Entries, done...)
		return err
	})
	return history, err
}

// Since returns the difference between an earlier revision and now.
func (p *Project[S]) Since(ctx context.Context, revision store.Revision) (Outcome[S], error) {
	var then, now []entity.Row
	var head store.Head
	var current S
	if err := p.lock(ctx); err != nil {
		return Outcome[S]{}, err
	}
	err := p.store.Read(func(r *store.Reader) (err error) {
		if revision < 0 || revision > r.Revision {
			return fault.New(fault.OutOfRange, "revision must be from 0 to %d", r.Revision)
		}
		if err := p.catchUp(r); err != nil {
			return err
		}
		head, current = r.Head, p.Snapshot()
		if then, err = r.AsOf(revision); err != nil {
			return err
		}
		now, err = r.ChangedSince(revision)
		return err
	})
	p.unlock()
	if err != nil {
		return Outcome[S]{}, err
	}
	past, err := withRows(current, then, store.Head{Revision: revision, Counters: head.Counters})
	if err != nil {
		return Outcome[S]{}, err
	}
	present, err := withRows(past, now, head)
	if err != nil {
		return Outcome[S]{}, err
	}
	return validate(past, present)
}

// Past returns the entities of a table as they were before each change to them, which is how an undo or a checkpoint would bring them back.
func Past[S State[S], K id.ID, V any](p *Project[S], table entity.Table[K, V]) (past []V, err error) {
	err = p.store.Read(func(r *store.Reader) error {
		bodies, err := r.PastBodies(table.Kind())
		if err != nil {
			return err
		}
		past, err = decodeAll[V](bodies)
		return err
	})
	return past, err
}

// dropConflictingRedo forgets the first entry to be redone that would upset a job's result, and those that come after it.
func (p *Project[S]) dropConflictingRedo(w *store.Writer, outcome Outcome[S]) error {
	if p.format.Conflicts == nil {
		return nil
	}
	conflicts := p.format.Conflicts(outcome)
	if conflicts == nil {
		return nil
	}
	entries, err := w.Entries(store.RedoStack, 0, math.MaxInt)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		rows, err := w.Flipped(entry)
		if err != nil {
			return err
		}
		if slices.ContainsFunc(rows, conflicts) {
			return w.DropRedoFrom(entry)
		}
	}
	return nil
}
