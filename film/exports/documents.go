package exports

import (
	"context"
	"fmt"

	"caskfilm/common/documents"
	"caskfilm/export/destination"
	"caskfilm/film"
	"caskfilm/film/document"
	"caskfilm/film/edit"
	"caskfilm/internal/id"
)

// FindTimeline returns the id of a project's timeline that has an id or a name.
func FindTimeline(c edit.Call, path, ref string) (id.Timeline, error) {
	from, err := readProject(c, path)
	if err != nil {
		return "", err
	}
	i, err := from.Find(ref)
	return from.Timelines[i].ID, err
}

// Dump returns a project as a document with absolute paths, which holds wherever it is saved.
func Dump(c edit.Call, path string) ([]byte, error) {
	from, err := readProject(c, path)
	return from.Text(""), err
}

// DumpTo writes a project as a document whose paths are relative to it.
func DumpTo(c edit.Call, path string, to destination.Destination) error {
	from, err := readProject(c, path)
	if err != nil {
		return err
	}
	to.Protected = from.protected.Protected
	return documents.Write(to, from.Text)
}

// CreateFrom makes a project of a document, and returns its folder. A path is as for project_create.
func CreateFrom(ctx context.Context, c edit.Call, documentPath, path string) (dir string, err error) {
	read, err := document.Read(documentPath)
	if err != nil {
		return "", err
	}
	if dir, err = c.FolderFor(read.Name, path); err != nil {
		return "", err
	}
	state, err := read.Build(ctx, c.Prober, dir)
	if err != nil {
		return "", fmt.Errorf("%s: %w", documentPath, err)
	}
	if err := film.Format.Create(dir, state); err != nil {
		return "", err
	}
	c.AddRecent(dir)
	return dir, nil
}
