package projects

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"caskfilm/engine/jobs"
	"caskfilm/engine/projectdir"
	"caskfilm/engine/session"
	"caskfilm/film"
	"caskfilm/film/assets"
	"caskfilm/film/edit"
	"caskfilm/internal/fault"
	"caskfilm/library"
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
	if assets.IsInside(dir, open.Dir) {
		return DuplicateResult{}, fault.Invalid("%s is inside the project; choose a path outside it", dir)
	}
	listed := session.ListedProject{Name: strings.TrimSpace(name), Path: dir}
	work := func(ctx context.Context, _ func(jobs.Progress)) (session.ListedProject, error) {
		copyMedia := func(to string) error { return library.Folder(projectdir.Media(open.Dir)).CopyTo(ctx, to) }
		err := open.CopyTo(ctx, dir, copyMedia, c.Origin, func(draft *film.State) error {
			e := &edit.Edit{View: edit.View{State: draft, Dir: dir}}
			relocateMedia(e, open.Dir)
			return Rename(e, name)
		})
		if err == nil {
			c.AddRecent(dir)
		}
		return listed, err
	}
	_, job, err := jobs.RunOrDetach(ctx, c.Jobs, c.MaxWait, jobs.Kind{Name: "duplicate"}, "Copy to "+dir, work)
	return DuplicateResult{ListedProject: listed, Pending: session.Pending{JobID: job}}, err
}

// relocateMedia makes a copy's assets lead to the same files as they do from the original's folder, or to its own copies of them.
func relocateMedia(e *edit.Edit, original string) {
	for _, asset := range slices.Collect(e.Assets.Values()) {
		file, found := asset.Locate(original)
		if !found {
			file = asset.Path
		}
		if assets.IsInside(file, projectdir.Media(original)) {
			file = e.Dir + strings.TrimPrefix(file, original)
		}
		asset.Location = asset.MovedTo(file, e.Dir)
		e.Assets.Put(asset.ID, asset)
	}
}
