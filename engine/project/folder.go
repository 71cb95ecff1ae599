package project

import (
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"caskfilm/engine/projectdir"
	"caskfilm/internal/app"
	"caskfilm/internal/atomicfile"
	"caskfilm/internal/fault"
	"caskfilm/internal/naming"
)

// Folder returns a project's folder, given that or the file inside it, with links resolved so that one project has one name.
func Folder(a app.App, path string) (string, error) {
	dir, err := absoluteFolder(path)
	if err != nil {
		return "", err
	}
	if _, err := os.Stat(projectdir.File(dir)); errors.Is(err, fs.ErrPermission) {
		return "", err
	} else if err != nil {
		return "", fault.New(fault.NotFound, "there is no project at %s; a project is a folder named like %s, with %s inside",
			dir, a.Example, projectdir.FileName)
	}
	return filepath.EvalSymlinks(dir)
}

// FolderName is [Folder] for a project whose file or folder may be gone.
func FolderName(path string) string {
	dir, err := absoluteFolder(path)
	if err != nil {
		return path
	}
	if resolved, err := filepath.EvalSymlinks(dir); err == nil {
		return resolved
	}
	if parent, err := filepath.EvalSymlinks(filepath.Dir(dir)); err == nil {
		return filepath.Join(parent, filepath.Base(dir))
	}
	return dir
}

func absoluteFolder(path string) (string, error) {
	dir, err := filepath.Abs(naming.OnDisk(path))
	if filepath.Base(dir) == projectdir.FileName {
		dir = filepath.Dir(dir)
	}
	return dir, err
}

// buildFolder fills a hidden folder and then renames it, so that a project appears whole or not at all.
func buildFolder(a app.App, dir string, fill func(staging string) error) error {
	if _, err := os.Lstat(dir); err == nil {
		return fault.New(fault.Exists, "%s already exists; open it with project_open, or choose another name or path", dir)
	}
	staging := filepath.Join(filepath.Dir(dir), "."+a.Program+"-"+rand.Text())
	if err := os.MkdirAll(projectdir.Media(staging), 0o777); err != nil {
		return err
	}
	defer os.RemoveAll(staging)
	if err := fill(staging); err != nil {
		return err
	}
	if err := os.Rename(staging, dir); err != nil {
		return err
	}
	atomicfile.SyncFolder(filepath.Dir(dir)) // the new name must be on the disk before an edit inside it is answered
	return nil
}
