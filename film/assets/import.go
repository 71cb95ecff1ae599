package assets

import (
	"context"
	"fmt"
	"path/filepath"
	"strings"

	"caskfilm/engine/jobs"
	"caskfilm/engine/session"
	"caskfilm/film/edit"
	"caskfilm/internal/cache"
	"caskfilm/internal/fault"
	"caskfilm/library"
	"caskfilm/library/probe"
)

// Imported is the answer to an import.
type Imported struct {
	edit.Report
	Refused []Refused `json:"refused,omitempty"`
	session.Pending
}

// Refused is a file that was not imported.
type Refused struct {
	Path string `json:"path"`
	*fault.Error
}

// maxRefusals bounds the answer when a folder is full of other things.
const maxRefusals = 40

// Import adds files, and the files in folders, to the library. The encoding is that of any LUTs, and may be empty.
func Import(ctx context.Context, c edit.Call, paths []string, encoding string) (Imported, error) {
	open, err := c.Project()
	if err != nil {
		return Imported{}, err
	}
	if len(paths) == 0 {
		return Imported{}, fault.Invalid("paths is empty; give at least one file or folder")
	}
	if err := open.AcquireLease(ctx); err != nil {
		return Imported{}, err
	}
	label := fmt.Sprintf("Import %s (%.8s)", filepath.Base(paths[0]), cache.KeyOf(open.Dir, paths))
	callCtx := ctx
	imported, job, err := jobs.RunOrDetach(ctx, c.Jobs, c.MaxWait, jobs.Kind{Name: "import"}, label,
		func(ctx context.Context, report func(jobs.Progress)) (imported Imported, err error) {
			results, err := c.Prober.ProbeAll(ctx, paths, library.Interpretation{Encoding: encoding}, func(done, of int) {
				report(jobs.Progress{Fraction: float64(done) / float64(of), Stage: "examining"})
			})
			if err != nil {
				return imported, err
			}
			files, err := imported.separateRefused(results)
			if err != nil {
				return imported, err
			}
			if err := hashLargeFiles(ctx, edit.View{State: open.Snapshot(), Dir: open.Dir}, files); err != nil {
				return imported, err
			}
			output := &ImportOutput{Files: files}
			imported.Report, err = c.Commit(callCtx, open, open.Commit, output.Apply)
			if err != nil && callCtx.Err() != nil { // the call is over, so this has become a job or been cancelled
				imported.Report, err = c.Deliver(ctx, open, output)
			}
			if more := len(imported.Refused) - maxRefusals; more > 0 {
				imported.Refused = imported.Refused[:maxRefusals]
				imported.Warnings = append(imported.Warnings, fmt.Sprintf("%d more files were refused.", more))
			}
			return imported, err
		})
	if job != "" {
		imported.JobID, imported.Revision = job, open.Snapshot().Revision
	}
	return imported, err
}

// separateRefused sets the refusals aside. With nothing left to import, they are the error.
func (i *Imported) separateRefused(results []probe.Result) (files []ProbedFile, err error) {
	var causes []string
	for _, result := range results {
		var file ProbedFile
		if result.Err == nil {
			file, result.Err = NewProbedFile(result.Source)
		}
		if result.Err == nil {
			files = append(files, file)
			continue
		}
		i.Refused = append(i.Refused, Refused{Path: result.Path, Error: fault.From(result.Err)})
		causes = append(causes, result.Err.Error())
	}
	if len(files) == 0 {
		return nil, fault.New(i.Refused[0].Code, "nothing was imported: %s", strings.Join(causes[:min(len(causes), maxRefusals)], ". "))
	}
	return files, nil
}

// ImportOutput is the files of an import.
type ImportOutput struct {
	session.Envelope
	Files []ProbedFile `json:"arrivals,omitempty"`
}

// Apply adds the files to the library.
func (o *ImportOutput) Apply(e *edit.Edit) error {
	if len(o.Files) > 0 {
		AddFiles(e, o.Files)
	}
	return nil
}
