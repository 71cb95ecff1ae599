package project

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"caskfilm/engine/entity"
	"caskfilm/engine/projectdir"
	"caskfilm/engine/store"
	"caskfilm/internal/app"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/internal/naming"
)

// Format is how one app's projects are stored.
type Format[S State[S]] struct {
	store.Format
	// Empty returns a state with no entities.
	Empty func(Base) S
	// Conflicts, if set, is given what a job has added. It returns a test for the rows that a redo must no longer bring back,
	// or nil if any may be.
	Conflicts func(Outcome[S]) func(entity.Row) bool
}

func (f Format[S]) empty() S {
	return f.Empty(Base{IDs: id.Counters{}, info: entity.NewTable[id.Project, Info]()})
}

// Folder returns a project's folder, given that or the file inside it, with links resolved so that one project has one name.
func Folder(a app.App, path string) (string, error) {
	dir, err := filepath.Abs(naming.OnDisk(path))
	if err != nil {
		return "", err
	}
	if filepath.Base(dir) == projectdir.FileName {
		dir = filepath.Dir(dir)
	}
	if _, err := os.Stat(projectdir.File(dir)); errors.Is(err, fs.ErrPermission) {
		return "", err
	} else if err != nil {
		return "", fault.New(fault.NotFound, "there is no project at %s; a project is a folder named like %s, with %s inside",
			dir, a.Example, projectdir.FileName)
	}
	return filepath.EvalSymlinks(dir)
}
