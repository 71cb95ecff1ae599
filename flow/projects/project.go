// Package projects answers for a Flow project as a whole: making, copying and opening it, and what the engine can do with it.
package projects

import (
	"context"
	"strings"

	"caskfilm/common/projects"
	"caskfilm/engine/jobs"
	"caskfilm/engine/project"
	"caskfilm/engine/session"
	"caskfilm/flow"
	"caskfilm/flow/edit"
	"caskfilm/flow/model"
)

// OpenResult describes a project that has just been opened.
type OpenResult struct {
	projects.Summary
	Composition edit.Composition `json:"composition"`
	session.Opened
}

// Open opens the project at a path or with a name, in place of the one that is open.
func Open(ctx context.Context, c edit.Call, path, name string) (OpenResult, error) {
	open, opened, err := c.OpenProject(ctx, path, name)
	if err != nil {
		return OpenResult{}, err
	}
	v := c.ViewOf(open.Dir, open.Snapshot())
	return OpenResult{Summary: projects.Summarize(&v.Base, v.Dir), Composition: v.ShowComposition(), Opened: opened}, nil
}

// New describes a project to make.
type New struct {
	Name, Path string
	Format     edit.FormatArg
	Duration   *edit.Seconds
	// From is the folder of a project to copy, if it is not to start empty.
	From string
}

// applyTo returns a composition with the size, rate and length that were asked for.
func (n New) applyTo(composition model.Composition) (model.Composition, error) {
	composition.Duration = n.Duration.Or(composition.Duration)
	return n.Format.ApplyTo(composition)
}

// CreateResult is the new project, or the job that is still copying its media.
type CreateResult struct {
	*OpenResult
	session.Pending
}

// Create makes a project and opens it.
func Create(ctx context.Context, c edit.Call, asked New) (CreateResult, error) {
	dir, err := c.FolderFor(asked.Name, asked.Path)
	if err != nil {
		return CreateResult{}, err
	}
	asked.Name = strings.TrimSpace(asked.Name)
	if asked.From != "" {
		return createCopy(ctx, c, dir, asked)
	}
	composition, err := asked.applyTo(model.NewComposition())
	if err != nil {
		return CreateResult{}, err
	}
	if err := flow.Create(dir, project.Info{Name: asked.Name}, composition); err != nil {
		return CreateResult{}, err
	}
	return openNew(ctx, c, dir)
}

// createCopy does not open a copy that outlasts its call, since the caller may by then be at work on another project.
func createCopy(ctx context.Context, c edit.Call, dir string, asked New) (CreateResult, error) {
	work := func(ctx context.Context, _ func(jobs.Progress)) (session.ListedProject, error) {
		if err := copyProject(ctx, c, dir, asked); err != nil {
			return session.ListedProject{}, err
		}
		c.AddRecent(dir)
		return session.ListedProject{Name: asked.Name, Path: dir}, nil
	}
	_, job, err := jobs.RunOrDetach(ctx, c.Jobs, c.MaxWait, jobs.Kind{Name: "duplicate"}, "Copy to "+dir, work)
	if err != nil || job != "" {
		return CreateResult{Pending: session.Pending{JobID: job}}, err
	}
	return openNew(ctx, c, dir)
}

// openNew first closes a project that was deleted from the same place while it was open.
func openNew(ctx context.Context, c edit.Call, dir string) (CreateResult, error) {
	if _, open := c.OpenProjectName(); open == project.FolderName(dir) {
		if _, err := c.CloseProject(); err != nil {
			return CreateResult{}, err
		}
	}
	opened, err := Open(ctx, c, dir, "")
	return CreateResult{OpenResult: &opened}, err
}

func copyProject(ctx context.Context, c edit.Call, dir string, asked New) error {
	from, err := project.Folder(flow.Format.App, asked.From)
	if err != nil {
		return err
	}
	original, err := flow.Format.Open(from)
	if err != nil {
		return err
	}
	defer original.Close()
	assetsOf := func(state *flow.State) projects.Assets { return state.Assets }
	return projects.Copy(ctx, original, dir, c.Origin, assetsOf, func(draft *flow.State) error {
		draft.SetInfo(project.Info{Name: asked.Name, Brief: draft.Info().Brief})
		composition, err := asked.applyTo(draft.Composition())
		draft.SetComposition(composition)
		return err
	})
}
