package exports

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"

	"caskfilm/engine/jobs"
	"caskfilm/engine/session"
	"caskfilm/export"
	"caskfilm/export/batch"
	"caskfilm/internal/fault"
	"caskfilm/library"
)

// Data is a CSV file with a row for each film.
type Data struct{ Path, Encoding string }

// PatternOf is an asset's path, before it is filled. A project's files all exist, so there a name like {{photo}} stands for one.
func (d Data) PatternOf(asset library.Asset) string {
	if len(batch.Columns(asset.Path)) == 0 && len(batch.Columns(asset.Name)) > 0 {
		return filepath.Join(filepath.Dir(d.Path), asset.Name)
	}
	return asset.Path
}

// ReadRows returns the cells of each row in the columns that the films need, and in those that they take if they are there.
func (b Batch) ReadRows(needed []batch.Column, optional ...batch.Column) ([]batch.Row, error) {
	rows, err := batch.ReadSheet(b.Data.Path, b.Data.Encoding, needed, optional...)
	if len(rows) > 1 && b.Path != "" && len(batch.Columns(b.Path)) == 0 {
		example := slices.Concat(needed, []batch.Column{"name"})[0]
		return nil, fault.Invalid("every row would go to %s; put a column in the name, like {{%s}}", b.Path, example)
	}
	return rows, err
}

// RowsResult is what came of a sheet. Its lists are cut short, and its counts are not.
type RowsResult struct {
	batch.Counts
	// FrameCounts, if it is not nil, sums those of the films that were made.
	*export.FrameCounts
	Paths    []string `json:"paths,omitempty"`
	Failures []string `json:"failures,omitempty"`
	Warnings []string `json:"warnings,omitempty"`
	// code is that of the first failure.
	code fault.Code
}

func (r *RowsResult) record(event batch.Event) {
	add := func(list *[]string, text string) {
		const maxListed = 50
		if len(*list) < maxListed && !slices.Contains(*list, text) {
			*list = append(*list, text)
		}
	}
	switch event.Outcome {
	case batch.Failed:
		add(&r.Failures, fmt.Sprintf("%s: %v", event.From, event.Error))
		if r.code == "" {
			r.code = event.Error.Code
		}
	case batch.Made:
		if r.FrameCounts != nil {
			r.Add(event.Result.FrameCounts)
		}
		for _, warning := range event.Result.Warnings {
			add(&r.Warnings, event.From+": "+warning)
		}
		fallthrough
	case batch.Skipped:
		add(&r.Paths, event.Path)
	}
}

// StartRows begins the job that exports the films of a sheet, and fills in an empty result. It fails only if every row does.
func StartRows(manager *jobs.Manager, run batch.Run, data Data, result RowsResult) (jobs.Status, error) {
	work := func(ctx context.Context, report func(jobs.Progress)) (_ RowsResult, err error) {
		result.Counts, err = run.Export(ctx, result.record, report)
		if err == nil && result.Failed == len(run.Films) {
			failures := fault.List(result.Failures, 10, func(failure string) string { return failure })
			err = fault.New(result.code, "no film was made: %s", failures)
		}
		return result, err
	}
	return session.Started(jobs.Start(manager, exportJob, "Export "+filepath.Base(data.Path), work))
}
