package session

import (
	"context"

	"caskfilm/engine/project"
	"caskfilm/engine/store"
)

// Choose goes on with the version on disk or the one in memory, once the open project has changed on disk.
func (c Call[S]) Choose(ctx context.Context, side store.Side) (project.Choice, error) {
	c.switching.Lock()
	defer c.switching.Unlock()
	open, err := c.Project()
	if err != nil {
		return project.Choice{}, err
	}
	choice, err := open.Choose(ctx, side, c.Origin.Who)
	c.retryAt.Clear()
	if err != nil || !choice.OtherProject {
		return choice, err
	}
	// Jobs' results are addressed to a project's identity, which never changes while it is open.
	return choice, c.reopen(open.Dir)
}

// TakeLaterEdits opens the project afresh if its file has all that is in memory, and more.
// It is for an engine that has only stood by while another did the work.
func (s *Session[S]) TakeLaterEdits(ctx context.Context) error {
	s.switching.Lock()
	defer s.switching.Unlock()
	open := s.Current()
	if open == nil {
		return nil
	}
	if access, err := open.Access(ctx); err != nil || access.ChangedOnDisk != store.Ahead {
		return err
	}
	return s.reopen(open.Dir)
}

func (s *Session[S]) reopen(dir string) error {
	open, err := s.Format.OpenToEdit(dir, s.rescues())
	if err != nil {
		return err
	}
	return s.replace(open)
}

func (s *Session[S]) rescues() project.Rescues { return project.RescuesOf(s.Own()) }

// folderOf returns the folder of the project at a path. Its file may be gone, so long as it is open here or was rescued.
func (s *Session[S]) folderOf(path string) (string, error) {
	if open := s.Current(); open != nil && open.Dir == project.FolderName(path) {
		return open.Dir, nil
	}
	return s.rescues().Folder(s.Format.App, path)
}
