package exports

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"

	"caskfilm/engine/jobs"
	"caskfilm/engine/session"
	"caskfilm/export/batch"
	"caskfilm/export/destination"
	"caskfilm/film/edit"
	"caskfilm/internal/fault"
)

// RowsResult is what came of a sheet. Its lists are cut short, and its counts are not.
type RowsResult struct {
	batch.Counts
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
		for _, warning := range event.Result.Warnings {
			add(&r.Warnings, event.From+": "+warning)
		}
		fallthrough
	case batch.Skipped:
		add(&r.Paths, event.Path)
	}
}

// startRows exports the film once for each row of a sheet. The job fails only if every row does.
func startRows(c edit.Call, output OutputArg, to destination.Destination, data Data) (jobs.Status, error) {
	open, err := c.Project()
	if err != nil {
		return jobs.Status{}, err
	}
	b := Batch{OutputArg: output, Data: data, Path: to.Path, Overwrite: to.Overwrite}
	if output.TimelineID != "" {
		b.Timelines = []string{string(output.TimelineID)}
	}
	run, err := beginBatch(c, &b)
	if err != nil {
		return jobs.Status{}, err
	}
	from, err := sourceOf(c, open)
	if err != nil {
		return jobs.Status{}, err
	}
	if run.Films, err = filmsOf(c, b, from, false); err != nil {
		return jobs.Status{}, err
	}
	work := func(ctx context.Context, report func(jobs.Progress)) (result RowsResult, err error) {
		result.Counts, err = run.Export(ctx, result.record, report)
		if err == nil && result.Failed == len(run.Films) {
			failures := fault.List(result.Failures, 10, func(failure string) string { return failure })
			err = fault.New(result.code, "no film was made: %s", failures)
		}
		return result, err
	}
	return session.Started(jobs.Start(c.Jobs, exportJob, "Export "+filepath.Base(data.Path), work))
}
