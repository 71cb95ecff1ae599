package editor

import (
	"cmp"
	"io/fs"
	"path/filepath"
	"strings"

	"caskfilm/engine/project"
	"caskfilm/export/batch"
	"caskfilm/film"
	"caskfilm/film/filmapp"
	"caskfilm/internal/fault"
)

// CreateProject makes a project and opens it. A part of the format that is left out is taken from the first video placed.
func (c Call) CreateProject(name, path string, format Formatting) (Opened, error) {
	dir, err := c.folderFor(name, path)
	if err != nil {
		return Opened{}, err
	}
	main, err := format.over(unformatted)
	if main.Name = "Main"; err != nil {
		return Opened{}, err
	}
	if err := film.Create(dir, project.Info{Name: strings.TrimSpace(name)}, main); err != nil {
		return Opened{}, err
	}
	return c.OpenProject(dir, "")
}

func fileNameOf(name string) string { return cmp.Or(batch.SafeName(name), "-") }

// folderFor returns the folder of a new project. A path is the folder itself if it ends in .cask, and otherwise its parent.
func (c Call) folderFor(name, path string) (string, error) {
	if err := checkName(name); err != nil {
		return "", err
	}
	if strings.HasSuffix(path, filmapp.App.Ending) {
		return path, nil
	}
	return filepath.Join(cmp.Or(path, c.Home.Projects), fileNameOf(strings.TrimSuffix(strings.TrimSpace(name), filmapp.App.Ending))+filmapp.App.Ending), nil
}

func checkName(name string) error {
	if strings.TrimSpace(name) == "" {
		return fault.New(fault.InvalidArgument, "name is empty; give a few words")
	}
	return nil
}

// Opened describes a project that has just been opened.
type Opened struct {
	ProjectSummary
	Timeline TimelineSummary `json:"timeline"`
	Writable bool            `json:"writable"`
	Warnings []string        `json:"warnings,omitempty"`
}

// OpenProject opens the project at a path or with a name, in place of the one that is open.
// If it cannot, that one stays open.
func (c Call) OpenProject(path, name string) (Opened, error) {
	return c.openProject(path, name, !c.Visiting)
}

// ViewProject opens a project and leaves its lease alone.
func (c Call) ViewProject(path string) (Opened, error) { return c.openProject(path, "", false) }

func (c Call) openProject(path, name string, toEdit bool) (Opened, error) {
	dir, err := c.findProject(path, name)
	if err != nil {
		return Opened{}, err
	}
	c.switching.Lock()
	defer c.switching.Unlock()
	open := c.Current()
	if open == nil || open.Dir != dir {
		if open, err = film.Format.Open(dir); err != nil {
			return Opened{}, err
		}
		if err := c.replace(open); err != nil {
			c.Log.Warn().Err(err).Msg("the previous project did not close cleanly")
		}
	}
	opened := Opened{Writable: true}
	if toEdit {
		if err := open.Acquire(c.Ctx); err != nil {
			opened.Writable, opened.Warnings = false, []string{err.Error()}
		}
	}
	c.remember(dir)
	c.saw(dir)
	v := c.viewOf(open, open.Snapshot())
	subject, err := v.subject("")
	opened.ProjectSummary, opened.Timeline = v.summary(), summarize(subject)
	return opened, err
}

// Closed says what was closed, if anything was open.
type Closed struct {
	Path string `json:"closed,omitempty"`
}

// CloseProject releases the project and its lease. Exports that are running go on.
func (c Call) CloseProject() (Closed, error) {
	c.switching.Lock()
	defer c.switching.Unlock()
	open, err := c.project()
	if fault.Is(err, fault.NoProject) {
		return Closed{}, nil
	} else if err != nil {
		return Closed{}, err
	}
	return Closed{open.Dir}, c.replace(nil)
}

// ProjectDetail is a project's brief and settings.
type ProjectDetail struct {
	ProjectSummary
	Bytes         int64 `json:"size_bytes"`
	FormatVersion int   `json:"format_version"`
}

// DescribeProject reads them.
func (c Call) DescribeProject() (ProjectDetail, error) {
	v, err := c.view()
	if err != nil {
		return ProjectDetail{}, err
	}
	detail := ProjectDetail{ProjectSummary: v.summary(), FormatVersion: film.Format.Version()}
	err = filepath.WalkDir(v.dir, func(_ string, entry fs.DirEntry, err error) error {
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
func (e *Edit) RenameProject(name string) error {
	info := e.Info()
	info.Name = strings.TrimSpace(name)
	e.SetInfo(info)
	return checkName(name)
}

// SetBrief replaces the project's standing notes.
func (e *Edit) SetBrief(brief string) error {
	info := e.Info()
	info.Brief = brief
	e.SetInfo(info)
	return nil
}
