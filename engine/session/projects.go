package session

import (
	"cmp"
	"context"
	"path/filepath"
	"strings"

	"caskfilm/engine/project"
	"caskfilm/export/batch"
	"caskfilm/internal/fault"
)

// Current returns the open project, or nil. One whose folder has been moved or replaced is closed first.
func (s *Session[S]) Current() *project.Project[S] {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.open != nil {
		s.lost = s.open.CheckInPlace()
		if s.lost != nil {
			go s.open.Close()
			s.open = nil
		}
	}
	return s.open
}

func (s *Session[S]) replace(next *project.Project[S]) error {
	s.mu.Lock()
	previous := s.open
	s.open, s.lost = next, nil
	s.copies.Clear()
	s.retryAt.Clear()
	s.mu.Unlock()
	if previous == nil {
		return nil
	}
	if next != nil {
		previous.GiveWayTo(next)
	}
	return previous.Close()
}

// OpenProjectName returns the open project's name and folder, which are empty if there is none.
func (s *Session[S]) OpenProjectName() (name, dir string) {
	if open := s.Current(); open != nil {
		return project.BaseOf(open.Snapshot()).Info().Name, open.Dir
	}
	return "", ""
}

// Opened says whether a project that has just been opened can be edited, and if not, why.
type Opened struct {
	Writable bool     `json:"writable"`
	Warnings []string `json:"warnings,omitempty"`
}

// OpenProject opens the project at a path or with a name, in place of the one that is open. If it cannot, that one stays open.
func (c Call[S]) OpenProject(ctx context.Context, path, name string) (*project.Project[S], Opened, error) {
	dir, err := c.findProject(path, name)
	if err != nil {
		return nil, Opened{}, err
	}
	open, opened, err := c.switchTo(ctx, dir, !c.OneOff)
	if err == nil {
		c.saw(dir)
	}
	return open, opened, err
}

// Load opens a project for a command. With takeLease it also takes the lease, if that is free.
func (s *Session[S]) Load(ctx context.Context, path string, takeLease bool) (Opened, error) {
	dir, err := s.folderOf(path)
	if err != nil {
		return Opened{}, err
	}
	_, opened, err := s.switchTo(ctx, dir, takeLease)
	return opened, err
}

func (s *Session[S]) switchTo(ctx context.Context, dir string, takeLease bool) (open *project.Project[S], opened Opened, err error) {
	s.switching.Lock()
	defer s.switching.Unlock()
	open = s.Current()
	if open == nil || open.Dir != dir {
		if open, err = s.Format.OpenToEdit(dir, s.rescues()); err != nil {
			return nil, opened, err
		}
		if err := s.replace(open); err != nil {
			s.Log.Warn().Err(err).Msg("the previous project did not close cleanly")
		}
	}
	opened.Writable = true
	if takeLease {
		if err := open.AcquireLease(ctx); err != nil {
			opened = Opened{Warnings: []string{s.Format.App.Remedies.Explain(err).Error()}}
		}
	}
	if warning := open.RescueWarning(); warning != "" {
		opened.Warnings = append(opened.Warnings, warning)
	}
	s.AddRecent(dir)
	return open, opened, nil
}

// FileName makes a name safe for a file or a folder.
func FileName(name string) string { return cmp.Or(batch.SafeName(name), "-") }

// FolderFor returns the folder of a new project.
// A path is the folder itself if it has the app's extension, and otherwise its parent.
func (c Call[S]) FolderFor(name, path string) (string, error) {
	if err := CheckName(name); err != nil {
		return "", err
	}
	extension := c.Format.App.Extension
	if strings.HasSuffix(path, extension) {
		return path, nil
	}
	folder := FileName(strings.TrimSuffix(strings.TrimSpace(name), extension)) + extension
	return filepath.Join(cmp.Or(path, c.Own().Projects), folder), nil
}

// CheckName refuses a blank name.
func CheckName(name string) error {
	if strings.TrimSpace(name) == "" {
		return fault.Invalid("name is empty; give a few words")
	}
	return nil
}

// Closed says what was closed, if anything was open.
type Closed struct {
	Path string `json:"closed,omitempty"`
}

// CloseProject releases the project and its lease. Exports that are running go on.
func (c Call[S]) CloseProject() (Closed, error) {
	c.switching.Lock()
	defer c.switching.Unlock()
	open, err := c.Project()
	if fault.Is(err, fault.NoProject) {
		return Closed{}, nil
	}
	if err != nil {
		return Closed{}, err
	}
	return Closed{open.Dir}, c.replace(nil)
}
