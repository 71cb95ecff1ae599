package project

import (
	"context"

	"caskfilm/engine/store"
)

// Origin says what made a change.
type Origin = store.Origin

// Commit is the one way in: check the lease or the file, edit a draft, settle it, check the invariants and the declared ranges and
// references, write to disk, publish.
// If it fails, nothing has changed. If edit changes nothing, no undo entry is made.
func (p *Project[S]) Commit(ctx context.Context, origin Origin, edit func(draft S) error) (Outcome[S], error) {
	return p.edit(ctx, origin, true, edit)
}

// CommitJobResult commits what a job has made. So long as that is only new entities, what does not concern them can still be redone.
func (p *Project[S]) CommitJobResult(ctx context.Context, origin Origin, edit func(draft S) error) (Outcome[S], error) {
	return p.edit(ctx, origin, false, edit)
}

func (p *Project[S]) edit(ctx context.Context, origin Origin, dropRedo bool, edit func(draft S) error) (Outcome[S], error) {
	var warnings []string
	apply := func(_ *store.Writer, draft S) (err error) {
		if err := edit(draft); err != nil {
			return err
		}
		warnings, err = draft.Settle()
		return err
	}
	outcome, err := p.change(ctx, apply, func(w *store.Writer, outcome Outcome[S]) error {
		if err := checkTouched(outcome.After); err != nil {
			return err
		}
		return p.record(w, origin, dropRedo, outcome)
	})
	outcome.Warnings = warnings
	return outcome, err
}

// checkTouched holds what an edit touched to the ranges and references that the entities declare.
// Rows that come from the file are not held to them, so whatever was stored once can be loaded, undone and restored.
func checkTouched[S State[S]](draft S) error {
	collections := collectionsOf(draft)
	for _, collection := range collections {
		if err := collection.CheckTouched(collections); err != nil {
			return err
		}
	}
	return nil
}

// record writes an outcome as a new undo entry, if it changes anything.
func (p *Project[S]) record(w *store.Writer, origin Origin, dropRedo bool, outcome Outcome[S]) error {
	if len(outcome.Changes) == 0 {
		return nil
	}
	for _, change := range outcome.Changes {
		// Redo restores whole entities, so it would silently take back a change to one.
		dropRedo = dropRedo || change.Before != nil
	}
	if dropRedo {
		if err := w.DropRedo(); err != nil {
			return err
		}
	} else if err := p.dropConflictingRedo(w, outcome); err != nil {
		return err
	}
	if err := w.SaveCounters(outcome.After.base().IDs); err != nil {
		return err
	}
	return w.Record(origin, outcome.rows())
}

// change runs edit on a draft and then save, inside one transaction, and publishes the draft once that is on the disk.
func (p *Project[S]) change(
	ctx context.Context, edit func(*store.Writer, S) error, save func(*store.Writer, Outcome[S]) error,
) (Outcome[S], error) {
	if err := p.lock(ctx); err != nil {
		return Outcome[S]{}, err
	}
	defer p.unlock()
	var outcome Outcome[S]
	err := p.transact(ctx, func(w *store.Writer) (err error) {
		before := p.Snapshot()
		draft := newDraft(before, w.Counters)
		if err := edit(w, draft); err != nil {
			return err
		}
		if outcome, err = validate(before, draft); err != nil {
			return err
		}
		if err := save(w, outcome); err != nil {
			return err
		}
		draft.base().Revision = w.Revision
		draft.base().stamp, err = w.StampOf(w.Revision)
		return err
	})
	if err != nil {
		return Outcome[S]{}, err
	}
	p.current.Store(new(outcome.After))
	return outcome, nil
}

// write is for changes to the file that leave the state as it is.
func (p *Project[S]) write(ctx context.Context, body func(*store.Writer) error) error {
	if err := p.lock(ctx); err != nil {
		return err
	}
	defer p.unlock()
	return p.transact(ctx, body)
}

// transact runs a transaction if the project's policy allows it. The caller holds writeLock.
func (p *Project[S]) transact(ctx context.Context, body func(*store.Writer) error) error {
	if p.mirror != nil {
		return p.ifUnchanged(ctx, body)
	}
	return p.underLease(ctx, body)
}

// upToDate brings the current state up to date before body runs, unless its caller has given up waiting.
func (p *Project[S]) upToDate(ctx context.Context, body func(*store.Writer) error) func(*store.Writer) error {
	return func(w *store.Writer) error {
		if err := ctx.Err(); err != nil {
			return err
		}
		if err := p.catchUp(&w.Reader); err != nil {
			return err
		}
		return body(w)
	}
}
