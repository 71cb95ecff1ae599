package projects

import (
	"context"
	"path/filepath"
	"strings"

	"caskfilm/common/projects"
	"caskfilm/engine/jobs"
	"caskfilm/engine/session"
	"caskfilm/film"
	"caskfilm/film/edit"
	"caskfilm/film/flowlink"
)

// DuplicateResult names a copy of a project, or the job that is still making it.
type DuplicateResult struct {
	session.ListedProject
	session.Pending
}

// Duplicate saves a copy under another name, beside the original unless a path is given. The original stays open.
func Duplicate(ctx context.Context, c edit.Call, name, path string) (DuplicateResult, error) {
	open, err := c.Project()
	if err != nil {
		return DuplicateResult{}, err
	}
	if access, err := open.Access(ctx); path == "" && err == nil && !access.Unwritable {
		path = filepath.Dir(open.Dir)
	}
	dir, err := c.FolderFor(name, path)
	if err != nil {
		return DuplicateResult{}, err
	}
	listed := session.ListedProject{Name: strings.TrimSpace(name), Path: dir}
	work := func(ctx context.Context, _ func(jobs.Progress)) (session.ListedProject, error) {
		assetsOf := func(state *film.State) projects.Assets { return state.Assets }
		err := projects.Copy(ctx, open, dir, c.Origin, assetsOf, func(draft *film.State) error {
			keepOwnLinks(open, draft, dir)
			return Rename(&edit.Edit{View: edit.View{State: draft, Dir: dir}}, name)
		})
		if err == nil {
			c.AddRecent(dir)
		}
		return listed, err
	}
	_, job, err := jobs.RunOrDetach(ctx, c.Jobs, c.MaxWait, jobs.Kind{Name: "duplicate"}, "Copy to "+dir, work)
	return DuplicateResult{ListedProject: listed, Pending: session.Pending{JobID: job}}, err
}

// keepOwnLinks leads a copy to the Flow projects that the original plays, where a namesake lies beside that.
func keepOwnLinks(original *film.Project, copied *film.State, dir string) {
	for asset := range original.Snapshot().Assets.Values() {
		own, exists := copied.Assets.Get(asset.ID)
		if exists && flowlink.Pinned(asset, original.Dir).Location != asset.Location {
			own.Location = asset.MovedTo(asset.Path, dir)
			copied.Assets.Put(own.ID, own)
		}
	}
}
