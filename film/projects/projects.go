// Package projects answers for a project as a whole: making, opening, copying, observing, checking and watching it.
package projects

import (
	"context"
	"io/fs"
	"path/filepath"
	"strings"

	"caskfilm/engine/project"
	"caskfilm/engine/session"
	"caskfilm/film"
	"caskfilm/film/edit"
	"caskfilm/film/timelines"
)

// CreateProject makes a project and opens it. A part of the format that is left out is taken from the first video placed.
func CreateProject(ctx context.Context, c edit.Call, name, path string, format timelines.FormatArg) (Opened, error) {
	dir, err := c.FolderFor(name, path)
	if err != nil {
		return Opened{}, err
	}
	main, err := format.ApplyTo(timelines.Unformatted)
	if main.Name = "Main"; err != nil {
		return Opened{}, err
	}
	if err := film.Create(dir, project.Info{Name: strings.TrimSpace(name)}, main); err != nil {
		return Opened{}, err
	}
	return OpenProject(ctx, c, dir, "")
}

// Opened describes a project that has just been opened.
type Opened struct {
	edit.ProjectSummary
	Timeline edit.TimelineSummary `json:"timeline"`
	session.Opened
}

// OpenProject opens the project at a path or with a name, in place of the one that is open.
func OpenProject(ctx context.Context, c edit.Call, path, name string) (Opened, error) {
	open, opened, err := c.Call.OpenProject(ctx, path, name)
	if err != nil {
		return Opened{}, err
	}
	v := c.ViewOf(open, open.Snapshot())
	subject, err := v.Subject("")
	return Opened{ProjectSummary: v.SummarizeProject(), Timeline: edit.SummarizeTimeline(subject), Opened: opened}, err
}

// ProjectDetail is a project's brief and settings.
type ProjectDetail struct {
	edit.ProjectSummary
	Bytes         int64 `json:"size_bytes"`
	FormatVersion int   `json:"format_version"`
}

// DescribeProject reads them.
func DescribeProject(_ context.Context, c edit.Call) (ProjectDetail, error) {
	v, err := c.View()
	if err != nil {
		return ProjectDetail{}, err
	}
	detail := ProjectDetail{ProjectSummary: v.SummarizeProject(), FormatVersion: film.Format.Version()}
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

// RenameProject changes the project's name. Its folder stays where it is.
func RenameProject(e *edit.Edit, name string) error {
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
