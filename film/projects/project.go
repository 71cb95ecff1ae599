// Package projects answers for a project as a whole: making, opening, copying, observing, checking and watching it.
package projects

import (
	"context"
	"io/fs"
	"path/filepath"
	"strings"

	"caskfilm/common/projects"
	"caskfilm/engine/project"
	"caskfilm/engine/session"
	"caskfilm/film"
	"caskfilm/film/edit"
	"caskfilm/film/timelines"
)

// Create makes a project and opens it. A part of the format that is left out is taken from the first video placed.
func Create(ctx context.Context, c edit.Call, name, path string, format timelines.FormatArg) (OpenResult, error) {
	dir, err := c.FolderFor(name, path)
	if err != nil {
		return OpenResult{}, err
	}
	main, err := format.ApplyTo(timelines.Unformatted)
	if err != nil {
		return OpenResult{}, err
	}
	main.Name = "Main"
	if err := film.Create(dir, project.Info{Name: strings.TrimSpace(name)}, main); err != nil {
		return OpenResult{}, err
	}
	return Open(ctx, c, dir, "")
}

// OpenResult describes a project that has just been opened.
type OpenResult struct {
	projects.Summary
	Timeline edit.TimelineSummary `json:"timeline"`
	session.Opened
}

// Open opens the project at a path or with a name, in place of the one that is open.
func Open(ctx context.Context, c edit.Call, path, name string) (OpenResult, error) {
	open, opened, err := c.Call.OpenProject(ctx, path, name)
	if err != nil {
		return OpenResult{}, err
	}
	v := c.ViewOf(open, open.Snapshot())
	subject, err := v.Subject("")
	return OpenResult{Summary: v.SummarizeProject(), Timeline: edit.SummarizeTimeline(subject), Opened: opened}, err
}

// Detail is a project's brief and settings.
type Detail struct {
	projects.Summary
	Bytes         int64 `json:"size_bytes"`
	FormatVersion int   `json:"format_version"`
}

// Describe reads the open project's brief and settings, and measures its folder.
func Describe(_ context.Context, c edit.Call) (Detail, error) {
	v, err := c.View()
	if err != nil {
		return Detail{}, err
	}
	detail := Detail{Summary: v.SummarizeProject(), FormatVersion: film.Format.Version()}
	err = filepath.WalkDir(v.Dir, func(_ string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		if info, err := entry.Info(); err == nil { // the journal comes and goes
			detail.Bytes += info.Size()
		}
		return nil
	})
	return detail, err
}

// Rename changes the project's name. Its folder stays where it is.
func Rename(e *edit.Edit, name string) error {
	info := e.Info()
	info.Name = strings.TrimSpace(name)
	e.SetInfo(info)
	return session.CheckName(name)
}

// SetBrief replaces the project's standing notes.
func SetBrief(e *edit.Edit, brief string) error {
	info := e.Info()
	info.Brief = brief
	e.SetInfo(info)
	return nil
}
