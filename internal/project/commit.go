package project

import (
	"errors"

	"caskfilm/internal/store"
)

// Origin says what made a change.
type Origin = store.Origin

// Commit is the one way in: check the lease, edit a draft, check the invariants, write to disk, publish.
// If it fails, nothing has changed. If edit changes nothing, no undo entry is made.
func (p *Project) Commit(origin Origin, edit func(draft *State) error) (Outcome, error) {
	return p.record(origin, true, func(_ *store.Writer, draft *State) error { return edit(draft) })
}

// Contribute commits what a job has made. So long as that is only new entities, pending redo stays intact.
func (p *Project) Contribute(origin Origin, edit func(draft *State) error) (Outcome, error) {
	return p.record(origin, false, func(_ *store.Writer, draft *State) error { return edit(draft) })
}

func (p *Project) record(origin Origin, dropRedo bool, edit func(*store.Writer, *State) error) (Outcome, error) {
	return p.change(edit, func(w *store.Writer, outcome Outcome) error {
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
		}
		if err := w.SaveCounters(outcome.After.IDs); err != nil {
			return err
		}
		return w.Record(origin, outcome.rows())
	})
}

// change runs edit on a draft and then save, inside one transaction, and publishes the draft once that is on the disk.
func (p *Project) change(edit func(*store.Writer, *State) error, save func(*store.Writer, Outcome) error) (Outcome, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	var outcome Outcome
	err := p.write(func(w *store.Writer) (err error) {
		before := p.Snapshot()
		draft := before.draft(w.Counters)
		if err := edit(w, draft); err != nil {
			return err
		}
		if outcome, err = judge(before, draft); err != nil {
			return err
		}
		err = save(w, outcome)
		draft.Revision = w.Revision
		return err
	})
	if err != nil {
		return Outcome{}, err
	}
	p.current.Store(outcome.After)
	return outcome, nil
}

// write runs a transaction under the lease, with the current state up to date. The caller holds p.mu.
func (p *Project) write(body func(*store.Writer) error) error {
	for {
		if err := p.acquire(); err != nil {
			return err
		}
		err := p.store.Write(p.tenure.generation, func(w *store.Writer) error {
			if err := p.catchUp(&w.Reader); err != nil {
				return err
			}
			return body(w)
		})
		if !errors.Is(err, store.ErrLeaseLost) {
			return err
		}
		p.tenure.generation = notHeld // body has not run; acquire now names the holder, or finds that it has left
	}
}
