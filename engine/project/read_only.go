package project

import (
	"context"

	"caskfilm/engine/projectdir"
	"caskfilm/engine/store"
)

// Read returns the present state of the project in a folder, and its identity. Unlike Open, it changes nothing in the project.
func (f Format[S]) Read(dir string) (state S, identity string, err error) {
	file, err := store.OpenReadOnly(projectdir.File(dir), f.Format)
	if err != nil {
		return state, "", err
	}
	defer file.Close()
	head, rows, err := file.Rows()
	if err != nil {
		return state, "", err
	}
	if state, err = withRows(f.empty(), rows, head); err != nil {
		return state, "", file.Damaged(err)
	}
	return state, head.Identity, nil
}

// Copy saves a copy, with its history, of a project that it leaves as it is.
// In the copy, adjust makes one more edit, and fills the media folder that it is given.
func (f Format[S]) Copy(ctx context.Context, from, dir string, origin Origin, adjust func(draft S, media string) error) error {
	file, err := store.OpenReadOnly(projectdir.File(from), f.Format)
	if err != nil {
		return err
	}
	defer file.Close()
	return buildFolder(f.App, dir, func(staging string) error {
		if err := file.CopyTo(projectdir.File(staging)); err != nil {
			return err
		}
		return f.editOnce(ctx, staging, origin, func(draft S) error { return adjust(draft, projectdir.Media(staging)) })
	})
}
