package exports

import (
	"context"
	"fmt"

	"caskfilm/common/documents"
	"caskfilm/export/destination"
	"caskfilm/flow"
	"caskfilm/flow/document"
	"caskfilm/flow/edit"
)

// Dump returns a project as a document with absolute paths, which holds wherever it is saved.
func Dump(_ edit.Call, path string) ([]byte, error) {
	described, err := describeProject(path)
	return described.Text(""), err
}

// DumpTo writes a project as a document whose paths are relative to it.
func DumpTo(_ edit.Call, path string, to destination.Destination) error {
	described, err := describeProject(path)
	if err != nil {
		return err
	}
	if to, err = Guard.ProtectDir(path, to); err != nil {
		return err
	}
	return documents.Write(to, described.Text)
}

func describeProject(path string) (document.Document, error) {
	open, err := flow.Format.Open(path)
	if err != nil {
		return document.Document{}, err
	}
	defer open.Close()
	return document.Of(open.Snapshot(), open.Dir), nil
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
	if err == nil {
		err = c.ViewOf(dir, state).CheckFonts()
	}
	if err != nil {
		return "", fmt.Errorf("%s: %w", documentPath, err)
	}
	if err := flow.Format.Create(dir, state); err != nil {
		return "", err
	}
	c.AddRecent(dir)
	return dir, nil
}
