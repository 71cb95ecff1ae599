package project

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"

	"caskfilm/engine/store"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/library"
	"caskfilm/timeline"
)

// Create makes a project with one timeline.
func Create(dir string, info Info, first timeline.Timeline) error {
	state, err := Assemble(id.Counters{}, func(draft *State) error {
		draft.SetInfo(info)
		_, err := draft.Cut.AddTimeline(first)
		return err
	})
	if err != nil {
		return err
	}
	return CreateFrom(dir, state)
}

// Assemble returns a checked state that no file holds. New ids go on from the counters.
func Assemble(ids id.Counters, fill func(draft *State) error) (*State, error) {
	draft := newState().draft(ids)
	if err := fill(draft); err != nil {
		return nil, err
	}
	return draft, draft.check()
}

// CreateFrom makes a project of a state that [Assemble] returned. The folder appears whole or not at all.
func CreateFrom(dir string, draft *State) error {
	outcome, err := judge(newState(), draft)
	if err != nil {
		return err
	}
	return buildFolder(dir, func(staging string) error {
		file, err := store.Create(filepath.Join(staging, fileName), migrations)
		if err != nil {
			return err
		}
		err = file.Write(0, func(w *store.Writer) error { return errors.Join(w.Seed(outcome.rows()), w.SaveCounters(draft.IDs)) })
		return errors.Join(err, file.Close())
	})
}

// CopyTo saves a copy with its history and its own media, in which adjust has then made one more edit.
func (p *Project) CopyTo(ctx context.Context, dir string, origin Origin, adjust func(draft *State) error) error {
	return buildFolder(dir, func(staging string) error {
		if err := p.store.CopyTo(filepath.Join(staging, fileName)); err != nil {
			return err
		}
		if err := library.Folder(MediaDir(p.Dir)).CopyTo(ctx, MediaDir(staging)); err != nil {
			return err
		}
		twin, err := Open(staging)
		if err != nil {
			return err
		}
		_, err = twin.Commit(ctx, origin, adjust)
		return errors.Join(err, twin.Close())
	})
}

func buildFolder(dir string, fill func(staging string) error) error {
	if _, err := os.Lstat(dir); err == nil {
		return fault.New(fault.Exists, "%s already exists; open it with project_open, or choose another name or path", dir)
	}
	staging := filepath.Join(filepath.Dir(dir), ".caskfilm-"+rand.Text())
	if err := os.MkdirAll(MediaDir(staging), 0o777); err != nil {
		return err
	}
	defer os.RemoveAll(staging)
	if err := fill(staging); err != nil {
		return err
	}
	if err := os.Rename(staging, dir); err != nil {
		return err
	}
	// The new name must be on the disk before an edit inside it is answered. Not every system can sync a folder.
	if parent, err := os.Open(filepath.Dir(dir)); err == nil {
		_ = parent.Sync()
		parent.Close()
	}
	return nil
}

// Peek returns the name and brief of a project that is not open.
func Peek(dir string) (info Info, err error) {
	rows, err := store.Peek(filepath.Join(dir, fileName), infoID.Kind())
	if err != nil {
		return info, err
	}
	if len(rows) == 0 {
		return info, fault.New(fault.Damaged, "%s has no name", dir)
	}
	err = json.Unmarshal(rows[0].Body, &info)
	return info, err
}
