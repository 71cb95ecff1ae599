package editor

import (
	"context"
	"fmt"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/internal/jobs"
	"caskfilm/library"
)

// Imported is the answer to an import. If it has a JobID, the import is still going on, and the job's result will be the rest.
type Imported struct {
	Report
	Refused []Refused `json:"refused,omitempty"`
	JobID   jobs.ID   `json:"job_id,omitempty"`
}

// Refused is a file that was not imported.
type Refused struct {
	Path string `json:"path"`
	*fault.Error
}

// mostRefusals bounds the answer when a folder is full of other things.
const mostRefusals = 40

// Import adds files, and the files in folders, to the library.
func (c Call) Import(paths []string) (Imported, error) {
	open, err := c.project()
	if err != nil {
		return Imported{}, err
	}
	if len(paths) == 0 {
		return Imported{}, fault.New(fault.InvalidArgument, "paths is empty; give at least one file or folder")
	}
	if err := open.Acquire(); err != nil {
		return Imported{}, err
	}
	imported, job, err := jobs.Promptly(c.Ctx, c.Jobs, c.Patience, jobs.Kind{Name: "import"}, c.Origin.Label,
		func(ctx context.Context, report func(jobs.Progress)) (imported Imported, err error) {
			findings, err := c.renderer.Examiner.Gather(ctx, paths, func(done, of int) {
				report(jobs.Progress{Fraction: float64(done) / float64(of), Stage: "examining"})
			})
			if err != nil {
				return imported, err
			}
			sources, err := imported.sift(findings)
			if err != nil {
				return imported, err
			}
			imported.Report, err = c.commit(open, open.Commit, func(e *Edit) error { return e.admit(sources) })
			if more := len(imported.Refused) - mostRefusals; more > 0 {
				imported.Refused = imported.Refused[:mostRefusals]
				imported.Warnings = append(imported.Warnings, fmt.Sprintf("%d more files were refused.", more))
			}
			return imported, err
		})
	if job != "" {
		imported.JobID, imported.Revision = job, open.Snapshot().Revision
	}
	return imported, err
}

// sift sets the refusals aside. With nothing left to import, they are the error.
func (i *Imported) sift(findings []library.Finding) (sources []*library.Source, err error) {
	var causes []string
	for _, finding := range findings {
		if finding.Refusal == nil && !utf8.ValidString(finding.Path) {
			finding.Refusal = fault.New(fault.InvalidArgument, "%q has a name that is not valid Unicode; rename it", finding.Path)
		}
		if finding.Refusal == nil {
			sources = append(sources, finding.Source)
			continue
		}
		i.Refused = append(i.Refused, Refused{finding.Path, fault.From(finding.Refusal)})
		causes = append(causes, finding.Refusal.Error())
	}
	if len(sources) == 0 {
		return nil, fault.New(i.Refused[0].Code, "nothing was imported: %s", strings.Join(causes[:min(len(causes), mostRefusals)], ". "))
	}
	return sources, nil
}

// admit adds sources to the library. A file that is already there keeps its id, and is read anew if it has changed.
func (e *Edit) admit(sources []*library.Source) error {
	known := map[string]library.Asset{}
	for asset := range e.Assets.Values() {
		for _, path := range asset.Candidates(e.dir) {
			known[path] = asset
		}
	}
	for _, source := range sources {
		// The project's folder has its links resolved, so the file's must be too for a path to lead from one to the other.
		folder, err := filepath.EvalSymlinks(filepath.Dir(source.Path))
		if err != nil {
			return err
		}
		path := filepath.Join(folder, filepath.Base(source.Path))
		asset, exists := known[path]
		if !exists {
			asset = library.Asset{ID: id.Next[id.Asset](e.IDs), Name: filepath.Base(path)}
		}
		if !asset.Fingerprint.SameContent(source.Fingerprint) {
			asset.Location, asset.Fingerprint, asset.Media = library.LocationOf(path, e.dir), source.Fingerprint, source.Media
			e.Assets.Put(asset.ID, asset)
		}
		known[path] = asset
		e.report.IDs = append(e.report.IDs, string(asset.ID))
		for _, note := range source.Notes {
			e.report.Warnings = append(e.report.Warnings, fmt.Sprintf("%s (%s): %s.", asset.Name, asset.ID, note))
		}
	}
	return nil
}
