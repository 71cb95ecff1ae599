package project

import (
	"context"
	"errors"

	"caskfilm/engine/projectdir"
	"caskfilm/engine/store"
	"caskfilm/internal/id"
)

// Assemble returns a checked state that no file holds. New ids go on from the counters.
func (f Format[S]) Assemble(ids id.Counters, fill func(draft S) error) (S, error) {
	draft := newDraft(f.empty(), ids)
	if err := fill(draft); err != nil {
		return draft, err
	}
	return draft, draft.Check()
}

// Create makes a project of a state that [Format.Assemble] returned. The folder appears whole or not at all.
func (f Format[S]) Create(dir string, draft S) error {
	outcome, err := validate(f.empty(), draft)
	if err != nil {
		return err
	}
	return buildFolder(f.App, dir, func(staging string) error {
		file, err := store.Create(projectdir.File(staging), f.Format)
		if err != nil {
			return err
		}
		err = file.Write(0, func(w *store.Writer) error {
			if err := w.Seed(outcome.rows()); err != nil {
				return err
			}
			return w.SaveCounters(draft.base().IDs)
		})
		return errors.Join(err, file.Close())
	})
}

// CopyTo saves a copy with its history. In it, copyMedia fills the media folder, and adjust makes one more edit.
func (p *Project[S]) CopyTo(ctx context.Context, dir string, copyMedia func(to string) error, origin Origin, adjust func(S) error) error {
	return buildFolder(p.format.App, dir, func(staging string) error {
		if err := p.store.CopyTo(projectdir.File(staging)); err != nil {
			return err
		}
		if err := copyMedia(projectdir.Media(staging)); err != nil {
			return err
		}
		return p.format.editOnce(ctx, staging, origin, adjust)
	})
}

// editOnce opens a project for one commit.
func (f Format[S]) editOnce(ctx context.Context, dir string, origin Origin, edit func(S) error) error {
	open, err := f.Open(dir)
	if err != nil {
		return err
	}
	_, err = open.Commit(ctx, origin, edit)
	return errors.Join(err, open.Close())
}
