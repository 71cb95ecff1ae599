// Package projects answers for any app's project as a whole: how it stands, what this machine can make of it, and copies of it.
package projects

import (
	"context"

	"caskfilm/engine/project"
	"caskfilm/engine/store"
)

// Summary names a project.
type Summary struct {
	Name     string         `json:"name"`
	Path     string         `json:"path"`
	Revision store.Revision `json:"revision"`
	Brief    string         `json:"brief,omitempty"`
}

// Summarize describes a state of the project in a folder.
func Summarize(base *project.Base, dir string) Summary {
	return Summary{Name: base.Info().Name, Path: dir, Revision: base.Revision, Brief: base.Info().Brief}
}

// Standing says how far a project's history goes, and whether it can be edited. With no project open, it is zero.
type Standing struct {
	Revision *store.Revision `json:"revision,omitempty"`
	*store.Depth
	Writable bool   `json:"writable"`
	Refusal  string `json:"writes_refused,omitempty"`
	// Difference says how a project with no lease has changed on disk, if that is why.
	Difference store.Difference `json:"-"`
}

// ReadStanding returns how a project stands, and the snapshot of which that is said.
func ReadStanding[S project.State[S]](ctx context.Context, open *project.Project[S]) (standing Standing, state S, err error) {
	access, err := open.Access(ctx)
	if err != nil {
		return standing, state, err
	}
	history, err := open.History(0, 0)
	if err != nil {
		return standing, state, err
	}
	state = open.Snapshot()
	revision := project.BaseOf(state).Revision
	standing = Standing{
		Revision: &revision, Depth: &history.Depth, Writable: access.Writable, Refusal: access.Refusal, Difference: access.ChangedOnDisk,
	}
	return standing, state, nil
}
