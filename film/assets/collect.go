package assets

import (
	"context"
	"os"
	"path/filepath"

	"caskfilm/engine/jobs"
	"caskfilm/engine/project"
	"caskfilm/engine/projectdir"
	"caskfilm/engine/session"
	"caskfilm/film"
	"caskfilm/film/compile"
	"caskfilm/film/edit"
	"caskfilm/film/flowlink"
	"caskfilm/internal/atomicfile"
	"caskfilm/internal/id"
	"caskfilm/internal/naming"
	"caskfilm/library"
)

// collected is a file that has been copied into a project's folder.
type collected struct {
	Asset id.Asset `json:"asset"`
	// Was is where the project had the asset when the copy was made, and From where the file really was.
	Was  library.Location `json:"was"`
	From string           `json:"from"`
	To   string           `json:"to"`
	// asset says whether other files may have to go with it.
	asset library.Asset
}

// Collection is the result of collecting a project's media.
type Collection struct {
	edit.Report
	Files int   `json:"files_copied"`
	Bytes int64 `json:"bytes_copied"`
}

// CollectMedia starts copying every asset's file into the project's folder.
func CollectMedia(ctx context.Context, c edit.Call) (jobs.Status, error) {
	open, err := c.Project()
	if err != nil {
		return jobs.Status{}, err
	}
	if err := open.AcquireLease(ctx); err != nil {
		return jobs.Status{}, err
	}
	var outside []collected
	var offline []library.Asset
	var total int64
	media := projectdir.Media(open.Dir)
	for asset := range open.Snapshot().Assets.Values() {
		if path, found := flowlink.Locate(asset, open.Dir); !found {
			offline = append(offline, asset)
		} else if !naming.IsInside(path, media) || flowlink.ReachesOutside(asset, path, media) {
			outside = append(outside, collected{Asset: asset.ID, Was: asset.Location, From: path, asset: asset})
			total += asset.Fingerprint.Size
		}
	}
	if len(offline) > 0 {
		return jobs.Status{}, compile.ErrOffline(offline...)
	}
	kind := jobs.Kind{Name: "collect", OneAtATime: true}
	work := func(ctx context.Context, report func(jobs.Progress)) (Collection, error) {
		var done int64
		return collect(ctx, c, open, outside, func(bytes int64) {
			done += bytes
			report(jobs.Progress{Fraction: float64(done) / float64(max(total, 1)), Stage: "copying"})
		})
	}
	return session.Started(jobs.Start(c.Jobs, kind, "Collect media into "+filepath.Base(open.Dir), work))
}

func collect(
	ctx context.Context, c edit.Call, open *film.Project, files []collected, progress func(bytes int64),
) (result Collection, err error) {
	atomicfile.Sweep(projectdir.Media(open.Dir))
	var made []string
	defer func() {
		for _, path := range made {
			if err != nil {
				os.RemoveAll(path)
			}
		}
	}()
	for i := range files {
		var copies []string
		files[i].To, copies, err = files[i].copyInto(ctx, library.Folder(projectdir.Media(open.Dir)), c.Origin, progress)
		made = append(made, copies...)
		if err != nil {
			return result, err
		}
	}
	for _, path := range made {
		for _, info := range filesIn(path) {
			result.Files++
			result.Bytes += info.Size()
		}
	}
	result.Report, err = c.Deliver(ctx, open, &CollectOutput{Collected: files})
	return result, err
}

// copyInto returns where the file is in a folder, and the copies that had to be made.
func (c collected) copyInto(
	ctx context.Context, folder library.Folder, origin project.Origin, progress func(bytes int64),
) (path string, copies []string, err error) {
	if c.asset.Media.Linked != nil {
		dir, err := flowlink.Collect(ctx, c.asset, c.From, folder, origin)
		if err != nil {
			return "", nil, err
		}
		return projectdir.File(dir), []string{dir}, nil
	}
	if c.asset.Media.Kind == library.Model {
		return folder.CollectModel(ctx, c.From, progress)
	}
	path, copied, err := folder.Collect(ctx, c.From, progress)
	if copied {
		copies = []string{path}
	}
	return path, copies, err
}

// useCopies points assets at their copies, but not one that someone has relinked or removed meanwhile.
func useCopies(e *edit.Edit, files []collected) {
	for _, file := range files {
		if asset, ok := e.Assets.Get(file.Asset); ok && asset.Location == file.Was {
			asset.Location = library.LocationOf(file.To, e.Dir)
			asset.Origin = file.From
			e.Assets.Put(asset.ID, asset)
			if asset.Media.Linked != nil {
				e.KeepLinked(flowlink.Current(asset, e.Dir)) // a copy has an identity of its own
				e.Warn("%s now plays its copy, %s, so that is the one to edit in Cask Flow.", asset.ID, filepath.Dir(file.To))
			}
		}
	}
}

// CollectOutput is the copies that have been made.
type CollectOutput struct {
	Collected []collected `json:"collected,omitempty"`
}

// Apply points the assets at their copies.
func (o *CollectOutput) Apply(e *edit.Edit) error {
	useCopies(e, o.Collected)
	return nil
}
